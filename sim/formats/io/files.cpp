#include "formats/io/files.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace npcsim {
namespace {

namespace fs = std::filesystem;

std::function<void(const Path&)> read_observer;

std::optional<FileId> id_from(const std::optional<platform::FileState>& state) {
    return state ? std::optional(state->id) : std::nullopt;
}

platform::Target target_of_output(const Path& output) {
    if (output == standard_output_name) return {output, fileno(stdout), true};
    if (std::optional<platform::Target> target = platform::target_of(output)) return std::move(*target);
    throw InputError(fmt::format("{}: cannot write it: its symbolic links form a loop", output.string()));
}

} // namespace

std::string system_reason() { return platform::failure_reason(); }

void observe_reads(std::function<void(const Path&)> observer) { read_observer = std::move(observer); }

FileHandle open_for_reading(const Path& path) {
    if (read_observer) read_observer(path);
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw InputError(fmt::format("{}: this is a folder. Name a file.", path.string()));
    FileHandle file(platform::open_file(path, platform::Access::read));
    if (!file) throw InputError(fmt::format("{}: cannot open it: {}", path.string(), system_reason()));
    return file;
}

std::string read_file(const Path& path, std::size_t max_bytes) {
    const FileHandle file = open_for_reading(path);
    const std::optional<platform::FileState> state = platform::state_of(fileno(file.get()));
    const bool no_size = !state;
    const std::uint64_t size = state ? state->size : 0;
    if (no_size) max_bytes = std::min(max_bytes, max_stream_bytes);
    const auto refuse = [&] {
        throw InputError(
            fmt::format("{}: it is over the limit of {} MiB for such an input. {}", path.string(), max_bytes / mebibyte,
                        no_size ? "Name an ordinary file." : "Check that it is the right file, or split it."));
    };
    if (size > max_bytes) refuse();

    std::string bytes(size, '\0');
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

std::optional<FileId> id_of_file(const Path& path) { return id_from(platform::state_of(path)); }

std::optional<FileId> id_of_file(std::FILE* file) { return id_from(platform::state_of(fileno(file))); }

Destination::Destination(const Path& output) : Target(target_of_output(output)) {}

std::optional<FileId> Destination::file_id() const {
    return descriptor ? id_from(platform::state_of(*descriptor)) : id_of_file(path);
}

Path Destination::folder() const {
    if (is_stream && !file_id()) return platform::real_path(".");
    return (descriptor ? platform::real_path(*descriptor) : platform::real_path(path)).parent_path();
}

FileHandle Destination::open_stream() const {
    return FileHandle(descriptor ? platform::open_descriptor(*descriptor)
                                 : platform::open_file(path, platform::Access::append));
}

} // namespace npcsim
