#include "formats/io/files.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

namespace npcsim {
namespace {

namespace fs = std::filesystem;

std::optional<FileId> id_from(const struct stat& status) {
    return S_ISREG(status.st_mode) ? std::optional(FileId(status.st_dev, status.st_ino)) : std::nullopt;
}

/// Whether this folder lists a process's open descriptors, as /dev/fd and /proc/PID/fd do.
bool lists_descriptors(const Path& folder) {
    return folder == "/dev/fd" || (folder.filename() == "fd" && folder.generic_string().starts_with("/proc/"));
}

std::optional<int> own_descriptor(const Path& folder, const std::string& name) {
    std::error_code ignored;
    const std::string own_process = fs::canonical("/proc/self", ignored).generic_string() + '/';
    if (folder != "/dev/fd" && !folder.generic_string().starts_with(own_process)) return std::nullopt;
    int number = 0;
    const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), number);
    return problem == std::errc() && end == name.data() + name.size() ? std::optional(number) : std::nullopt;
}

} // namespace

std::string system_reason() { return std::generic_category().message(errno); }

FileHandle open_for_reading(const Path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw InputError(fmt::format("{}: this is a folder. Name a file.", path.string()));
    FileHandle file(std::fopen(path.string().c_str(), "rb"));
    if (!file) throw InputError(fmt::format("{}: cannot open it: {}", path.string(), system_reason()));
    return file;
}

std::string read_file(const Path& path, std::size_t max_bytes) {
    const FileHandle file = open_for_reading(path);
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path, no_size);
    if (no_size) max_bytes = std::min(max_bytes, max_stream_bytes);
    const auto refuse = [&] {
        throw InputError(
            fmt::format("{}: it is over the limit of {} MiB for such an input. {}", path.string(), max_bytes / mebibyte,
                        no_size ? "Name an ordinary file." : "Check that it is the right file, or split it."));
    };
    if (!no_size && size > max_bytes) refuse();

    std::string bytes(no_size ? 0 : size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    std::array<char, 4096> more{};
    while (const std::size_t count = std::fread(more.data(), 1, more.size(), file.get())) {
        if (bytes.size() + count > max_bytes) refuse();
        bytes.append(more.data(), count);
    }
    if (std::ferror(file.get()) != 0)
        throw InputError(fmt::format("{}: cannot read it: {}", path.string(), system_reason()));
    return bytes;
}

std::optional<FileId> id_of_file(const Path& path) {
    struct stat status {};
    return stat(path.string().c_str(), &status) == 0 ? id_from(status) : std::nullopt;
}

std::optional<FileId> id_of_file(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 ? id_from(status) : std::nullopt;
}

// The links are followed one by one, because /dev/stdout is a link too. Its far end may be a file that standard output
// is redirected to, which the user has not named.
Destination::Destination(const Path& output) : path(output) {
    constexpr int max_links = 40;
    if (output == standard_output_name) {
        descriptor = STDOUT_FILENO;
        is_stream = true;
        return;
    }
    std::error_code ignored;
    for (int links = 0; links <= max_links; ++links) {
        const Path parent = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", ignored);
        if (lists_descriptors(parent)) {
            descriptor = own_descriptor(parent, path.filename().string());
            is_stream = true;
            return;
        }
        if (!fs::is_symlink(path, ignored)) {
            is_stream = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
            return;
        }
        path = parent / fs::read_symlink(path, ignored);
    }
    throw InputError(fmt::format("{}: cannot write it: its symbolic links form a loop", output.string()));
}

std::optional<FileId> Destination::file_id() const {
    struct stat status {};
    if (!descriptor) return id_of_file(path);
    return fstat(*descriptor, &status) == 0 ? id_from(status) : std::nullopt;
}

Path Destination::folder() const {
    if (is_stream && !file_id()) return fs::current_path();
    return fs::weakly_canonical(descriptor ? Path(fmt::format("/dev/fd/{}", *descriptor)) : fs::absolute(path))
        .parent_path();
}

FileHandle Destination::open_stream() const {
    if (!descriptor) return FileHandle(std::fopen(path.string().c_str(), "ab"));
    // A copy of the descriptor shares its position in the file, which opening its name again would not.
    const int copy = dup(*descriptor);
    FileHandle stream(copy < 0 ? nullptr : fdopen(copy, "wb"));
    if (stream || copy < 0) return stream;
    close(copy);
    errno = EBADF;
    return nullptr;
}

} // namespace npcsim
