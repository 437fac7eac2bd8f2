#pragma once

// Reads files, and says what a path leads to. Whatever depends on the operating system is in files.cpp. Writing is in
// output_files.hpp.

#include "core/limits.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace npcsim {

using Path = std::filesystem::path;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

// The functions here throw InputError with the path and the system's reason.

FileHandle open_for_reading(const Path& path);
std::string read_file(const Path& path, std::size_t max_bytes = max_file_bytes);

/// Reads files from somewhere other than the disk, such as an earlier revision.
using FileReader = std::function<std::string(const Path& path, std::size_t max_bytes)>;

/// The system's reason why the last call failed.
std::string system_reason();

/// Equal for all names of one file, through any kind of link.
using FileId = std::pair<std::uint64_t, std::uint64_t>;
/// Returns nothing unless the file is an ordinary one, as opposed to a pipe or a device.
std::optional<FileId> id_of_file(const Path& path);
std::optional<FileId> id_of_file(std::FILE* file);

/// The name that stands for standard output wherever an output is named.
inline constexpr const char* standard_output_name = "-";

/// Where the bytes of an output go.
struct Destination {
    explicit Destination(const Path& output);

    /// The output's path after its symbolic links. The file need not exist.
    Path path;
    /// Set for a name of an open descriptor of this process, such as "-", /dev/stderr or /dev/fd/3.
    std::optional<int> descriptor;
    /// Whether the output is a descriptor, a pipe or a device. A stream is appended to, and never replaced.
    bool is_stream = false;

    /// The ordinary file that the bytes go to, if it exists. For a descriptor, that is the file it is redirected to.
    [[nodiscard]] std::optional<FileId> file_id() const;
    /// The absolute path of the folder that the bytes end up in. For a pipe or a device it is the working folder.
    [[nodiscard]] Path folder() const;
    /// Opens a stream for writing. Returns null, and sets `errno`, if that fails.
    [[nodiscard]] FileHandle open_stream() const;
};

} // namespace npcsim
