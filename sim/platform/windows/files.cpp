#include "platform/files.hpp"

#include "platform/windows/win32.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace npcsim::platform {
namespace {

// Excel keeps its workbook open for writing. Only a reader that allows for that can open the file.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

bool has_attribute(const Path& path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

/// Whether the path names a device or a pipe, such as NUL or \\.\pipe\NAME. Even a look at a pipe would connect to it.
bool is_device(const Path& path) {
    const std::string name = full_path(path).string();
    const bool has_drive = name.size() > 6 && name[5] == ':';
    return name.starts_with("//./") && !has_drive;
}

/// Opens a file or a folder only to ask about it, which hinders no other program.
Handle open_to_ask(const Path& path) {
    if (path.empty() || is_device(path)) return nullptr;
    return owned(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, share_all, nullptr, OPEN_EXISTING,
                             FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<FileState> state_from(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &about) == 0 ||
        (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        return std::nullopt;
    const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
    return FileState{
        {about.dwVolumeSerialNumber, joined(about.nFileIndexHigh, about.nFileIndexLow)},
        joined(about.nFileSizeHigh, about.nFileSizeLow),
        static_cast<std::int64_t>(joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime))};
}

/// Returns an empty path if the file system cannot say.
Path final_path(HANDLE file) {
    std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0) + 1, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

/// "C:" or "//server/share".
std::wstring volume_of(const Path& absolute) {
    if (absolute.has_root_name()) return absolute.root_name().wstring();
    const std::string name = absolute.string();
    return to_wide(name.substr(0, name.find('/', name.find('/', 2) + 1)));
}

bool is_same_name(const Path& a, const Path& b) { return compared_form(a) == compared_form(b); }

/// A virus scanner or the search indexer holds each new file for a moment, so one refusal means little.
template <class Attempt> bool keep_trying(const Attempt& attempt) {
    for (int tries_left = 10; !attempt(); --tries_left) {
        set_errno();
        if (tries_left == 0 || (errno != EBUSY && errno != EACCES)) return false;
        Sleep(50);
    }
    return true;
}

std::FILE* stream_on(int descriptor, const char* mode) {
    std::FILE* stream = descriptor < 0 ? nullptr : _fdopen(descriptor, mode);
    if (stream == nullptr && descriptor >= 0) _close(descriptor);
    return stream;
}

} // namespace

void set_errno() {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: errno = EBUSY; break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
    case ERROR_INVALID_NAME: errno = EILSEQ; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_TOO_MANY_OPEN_FILES: errno = EMFILE; break;
    default: errno = EIO;
    }
}

std::string failure_reason() {
    if (errno == EBUSY) return "another program, such as Excel, has it open. Close it there, and try again.";
    if (errno == EROFS) return "it is read-only. Make it writable, or name another file.";
    if (errno == EILSEQ) return R"(Windows allows none of < > : " | ? * in a file's name.)";
    return std::generic_category().message(errno);
}

std::FILE* open_file(const Path& path, Access access) {
    const DWORD rights = (access != Access::append ? GENERIC_READ : 0) | (access != Access::read ? GENERIC_WRITE : 0);
    Handle file = owned(CreateFileW(path.c_str(), rights, share_all, nullptr,
                                    access == Access::create ? CREATE_NEW : OPEN_EXISTING, 0, nullptr));
    if (!file) {
        set_errno();
        if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY)) errno = access == Access::create ? EEXIST : EISDIR;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), _O_BINARY);
    if (descriptor >= 0) static_cast<void>(file.release());
    return stream_on(descriptor, access == Access::read ? "rb" : access == Access::create ? "w+b" : "wb");
}

std::FILE* open_descriptor(int descriptor) { return stream_on(_dup(descriptor), "wb"); }

std::optional<FileState> state_of(const Path& path) {
    const Handle file = open_to_ask(path);
    return file ? state_from(file.get()) : std::nullopt;
}

std::optional<FileState> state_of(int descriptor) { return state_from(handle_of(descriptor)); }

bool can_replace(const Path& path) {
    if (has_attribute(path, FILE_ATTRIBUTE_READONLY)) {
        errno = EROFS;
        return false;
    }
    const auto is_free = [&] {
        return owned(CreateFileW(path.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    };
    return keep_trying(is_free) || errno == ENOENT;
}

bool replace_file(const Path& from, const Path& to) {
    if (from == to || keep_trying([&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); }))
        return true;
    // Windows says only "access denied" if the file is open. This finds the real reason.
    if (const int reason = errno; can_replace(to)) errno = reason;
    return false;
}

std::optional<Target> target_of(const Path& output) {
    const bool is_stream = !output.empty() && (is_device(output) || (open_to_ask(output) && !state_of(output)));
    const bool is_link = !is_stream && has_attribute(output, FILE_ATTRIBUTE_REPARSE_POINT);
    return Target{is_link ? real_path(output) : output, std::nullopt, is_stream};
}

// The standard library's own functions take \\server\share for a folder of the current drive.
Path full_path(const Path& path) {
    std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    if (name.empty()) return path;
    name.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
    return name;
}

Path real_path(const Path& path) {
    const Path full = full_path(path);
    const Handle file = open_to_ask(full);
    if (const Path found = file ? final_path(file.get()) : Path(); !found.empty()) return found;
    const bool is_top = full.string().size() <= from_wide(volume_of(full)).size() + 1 || !full.has_relative_path();
    return is_top || !full.has_parent_path() ? full : real_path(full.parent_path()) / full.filename();
}

Path real_path(int descriptor) { return final_path(handle_of(descriptor)); }

Path relative_path(const Path& path, const Path& folder) {
    if (!is_same_name(volume_of(path), volume_of(folder))) return path;
    auto [own, others] = std::mismatch(path.begin(), path.end(), folder.begin(), folder.end(), is_same_name);
    Path way;
    for (; others != folder.end(); ++others) {
        if (!others->empty()) way /= "..";
    }
    for (; own != path.end(); ++own) way /= *own;
    return way.empty() ? "." : way;
}

Path compared_form(const Path& path) {
    std::wstring name = path.wstring();
    const auto size = static_cast<int>(name.size());
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, path.c_str(), size, name.data(), size);
    return name;
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    const Path pattern = argument;
    if (pattern.filename().string().find_first_of("*?") == std::string::npos) return {argument};
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW(pattern.c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return {argument};
    std::vector<std::string> names;
    do {
        if (found.cFileName[0] != L'.') names.push_back((pattern.parent_path() / found.cFileName).string());
    } while (FindNextFileW(search, &found) != 0);
    FindClose(search);
    std::ranges::sort(names);
    return names.empty() ? std::vector{argument} : names;
}

} // namespace npcsim::platform
