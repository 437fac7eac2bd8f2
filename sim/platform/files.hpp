#pragma once

// What each operating system does in its own way with files. A function that fails here sets `errno`. The rest of
// npcsim uses formats/io, which turns such failures into messages.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace npcsim {

using Path = std::filesystem::path;
/// Equal for all names of one file, through any kind of link.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

namespace platform {

/// The system's reason why the last call failed.
std::string failure_reason();

enum class Access : std::uint8_t {
    read,
    create, // for reading and writing; fails with EEXIST if the name is taken
    append,
};

/// Opens a file in binary mode, and lets other programs go on using it. Returns null if that fails.
std::FILE* open_file(const Path& path, Access access);
/// Opens a copy of a descriptor for writing. The copy shares its position in the file. Returns null if that fails.
std::FILE* open_descriptor(int descriptor);

/// Saving a file changes its state.
struct FileState {
    FileId id;
    std::uint64_t size = 0;
    std::int64_t modified = 0; // in the system's own unit

    bool operator==(const FileState&) const = default;
};

/// Returns nothing unless the file is an ordinary one, as opposed to a pipe or a device.
std::optional<FileState> state_of(const Path& path);
std::optional<FileState> state_of(int descriptor);

/// Whether a file of this name, if there is one, may be replaced now. On Windows, a program that has it open forbids
/// that.
bool can_replace(const Path& path);
/// Renames a file in one step, replacing any file of the new name. Returns whether that worked.
bool replace_file(const Path& from, const Path& to);

/// What an output's name leads to.
struct Target {
    /// The output's path after its symbolic links. The file need not exist.
    Path path;
    /// Set for a name of an open descriptor of this process, such as /dev/stderr or /dev/fd/3.
    std::optional<int> descriptor{};
    /// Whether the output is a descriptor, a pipe or a device. A stream is appended to, and never replaced.
    bool is_stream = false;
};

/// Returns nothing if the name's symbolic links form a loop.
std::optional<Target> target_of(const Path& output);

/// The absolute path without "." and "..". Its links are not followed.
Path full_path(const Path& path);
/// The absolute path after its links. Its last parts need not exist.
Path real_path(const Path& path);
/// The real path of the ordinary file that a descriptor is open on.
Path real_path(int descriptor);
/// The way from `folder` to `path`, which are both absolute. From another drive there is no way but `path` itself.
Path relative_path(const Path& path, const Path& folder);

/// A spelling that is equal for all the paths that the system takes for the same. Windows ignores case.
Path compared_form(const Path& path);

/// The files that an argument such as shard-*.json stands for, in order, where the shell leaves that to the program.
/// Otherwise, and if no file matches, the argument alone.
std::vector<std::string> expand_wildcards(const std::string& argument);

} // namespace platform
} // namespace npcsim
