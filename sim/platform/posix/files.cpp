#include "platform/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <system_error>

namespace npcsim::platform {
namespace {

namespace fs = std::filesystem;

std::optional<FileState> state_from(const struct stat& status) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return FileState{{status.st_dev, status.st_ino},
                     static_cast<std::uint64_t>(status.st_size),
                     std::int64_t{status.st_ctim.tv_sec} * 1'000'000'000 + status.st_ctim.tv_nsec};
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

std::string failure_reason() { return std::generic_category().message(errno); }

std::FILE* open_file(const Path& path, Access access) {
    return std::fopen(path.c_str(), access == Access::read ? "rb" : access == Access::create ? "w+bx" : "ab");
}

std::FILE* open_descriptor(int descriptor) {
    const int copy = dup(descriptor);
    std::FILE* stream = copy < 0 ? nullptr : fdopen(copy, "wb");
    if (stream != nullptr || copy < 0) return stream;
    close(copy);
    errno = EBADF;
    return nullptr;
}

std::optional<FileState> state_of(const Path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? state_from(status) : std::nullopt;
}

std::optional<FileState> state_of(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? state_from(status) : std::nullopt;
}

bool can_replace(const Path&) { return true; }

bool replace_file(const Path& from, const Path& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

// The links are followed one by one, because /dev/stdout is a link too. Its far end may be a file that standard output
// is redirected to, which the user has not named.
std::optional<Target> target_of(const Path& output) {
    constexpr int max_links = 40;
    Path path = output;
    std::error_code ignored;
    for (int links = 0; links <= max_links; ++links) {
        const Path parent = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", ignored);
        if (lists_descriptors(parent)) return Target{path, own_descriptor(parent, path.filename().string()), true};
        if (!fs::is_symlink(path, ignored))
            return Target{path, std::nullopt, fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)};
        path = parent / fs::read_symlink(path, ignored);
    }
    return std::nullopt;
}

Path full_path(const Path& path) { return fs::absolute(path).lexically_normal(); }

Path real_path(const Path& path) {
    std::error_code unreadable;
    Path real = fs::weakly_canonical(fs::absolute(path), unreadable);
    return unreadable ? full_path(path) : real;
}

Path real_path(int descriptor) { return real_path("/dev/fd/" + std::to_string(descriptor)); }

Path relative_path(const Path& path, const Path& folder) { return path.lexically_relative(folder); }

Path compared_form(const Path& path) { return path; }

std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

} // namespace npcsim::platform
