#pragma once

// Reads files, and says what a path leads to. Writing is in output_files.hpp.

#include "core/limits.hpp"
#include "platform/files.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace npcsim {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

// The functions here throw InputError with the path and the system's reason.

FileHandle open_for_reading(const Path& path);
std::string read_file(const Path& path, std::size_t max_bytes = max_file_bytes);

/// From now on, `observer` is told of each file that is about to be opened for reading, on the thread that opens it.
/// Call this only while no job runs. An empty function ends the calls.
void observe_reads(std::function<void(const Path&)> observer);

/// Reads files from somewhere other than the disk, such as an earlier revision.
using FileReader = std::function<std::string(const Path& path, std::size_t max_bytes)>;

/// The system's reason why the last call failed.
std::string system_reason();

/// Returns nothing unless the file is an ordinary one, as opposed to a pipe or a device.
std::optional<FileId> id_of_file(const Path& path);
std::optional<FileId> id_of_file(std::FILE* file);

/// The name that stands for standard output wherever an output is named.
inline constexpr const char* standard_output_name = "-";

/// Where the bytes of an output go.
struct Destination : platform::Target {
    explicit Destination(const Path& output);

    /// The ordinary file that the bytes go to, if it exists. For a descriptor, that is the file it is redirected to.
    [[nodiscard]] std::optional<FileId> file_id() const;
    /// The absolute path of the folder that the bytes end up in. For a pipe or a device it is the working folder.
    [[nodiscard]] Path folder() const;
    /// Opens a stream for writing. Returns null, and sets `errno`, if that fails.
    [[nodiscard]] FileHandle open_stream() const;
};

} // namespace npcsim
