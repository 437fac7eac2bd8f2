#pragma once

#include "core/cancel.hpp"
#include "formats/io/files.hpp"

#include <map>
#include <mutex>

namespace npcsim::cli {

/// Notes every file that is read, or looked for in vain, while this object exists, and tells when one is saved.
///
/// The files are polled by name. That works on any disk or network share, and however a program saves: Excel and most
/// editors write another file and rename it.
class WatchedFiles {
public:
    WatchedFiles();
    WatchedFiles(const WatchedFiles&) = delete;
    WatchedFiles& operator=(const WatchedFiles&) = delete;
    ~WatchedFiles();

    /// Files that are read from now on are not watched.
    static void stop_noting() { observe_reads({}); }

    /// How many of the files existed when they were read.
    [[nodiscard]] std::int64_t found_count() const;
    /// The files that are no longer as they were read.
    [[nodiscard]] std::vector<Path> changed() const;
    /// Waits until files have changed and their saving has ended, and returns them. Returns none if `stop` is
    /// cancelled. With `has_begun`, a change has been seen already, and the wait ends even if that change is undone.
    [[nodiscard]] std::vector<Path> wait_for_save(CancelToken stop, bool has_begun) const;

private:
    struct Sighting {
        std::optional<platform::FileState> state;
        bool is_locked = false;

        bool operator==(const Sighting&) const = default;
    };
    using Sightings = std::map<Path, Sighting>;

    static Sighting look_at(const Path& path, bool tries_to_open);
    [[nodiscard]] Sightings as_read() const;
    /// The present state of each file that is no longer as it was read.
    [[nodiscard]] Sightings changes() const;

    mutable std::mutex mutex_;
    Sightings as_read_;
};

} // namespace npcsim::cli
