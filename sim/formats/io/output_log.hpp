#pragma once

// What a process that is told to stop must know about its outputs: which are written, which are not, and which
// temporary files to remove. The functions of output_files.hpp keep this log. Any thread may use it.

#include "formats/io/files.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <set>

namespace npcsim {

class OutputLog {
public:
    /// The log of this process.
    static OutputLog& instance();

    /// Outputs are logged only from the last such call on. A program that embeds npcsim never makes it, so its log
    /// cannot grow.
    void start();

    /// Notes an output that is yet to be written. An empty path is skipped.
    void expect(const Path& output);
    /// Notes that some of an output's bytes are in `place`, and will stay there if the output is never completed.
    void note_begun(const Path& output, const Path& place);
    void note_written(const Path& output);

    /// Notes a file or a folder that must not outlast the process.
    void add_temporary(const Path& path);
    /// Removes a temporary file or folder from the disk.
    void remove_temporary(const Path& path);
    /// Notes that a file is no longer temporary.
    void keep_temporary(const Path& path);

    /// While the lock is held, the process is not abandoned. Several files can then be put in place as one step.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }

    /// Sets the function that `abandon` calls first, to save finished work. It returns a message, or "" if it saved
    /// nothing.
    void set_rescue(std::function<std::string()> rescue);

    /// Says in a few lines what was written and what was not.
    [[nodiscard]] std::string summary();
    /// For a process that is about to exit without waiting for its job. Calls the rescue function and returns its
    /// message, and removes the temporary files. From then on, any other thread that touches an output waits for ever.
    std::string abandon();

private:
    struct Entry {
        bool is_written = false;
        Path begun_in;
    };

    std::recursive_mutex mutex_;
    bool is_started_ = false;
    std::map<Path, Entry> outputs_;
    std::set<Path> temporaries_;
    std::mutex rescue_mutex_;
    std::function<std::string()> rescue_;
};

} // namespace npcsim
