#include "formats/io/files.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <random>
#include <system_error>
#include <utility>

namespace npcsim {
namespace {

namespace fs = std::filesystem;

std::string system_reason() { return std::generic_category().message(errno); }

bool same_file(const Path& a, const Path& b) {
    std::error_code ignored;
    if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
    return fs::weakly_canonical(fs::absolute(a, ignored), ignored) ==
           fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

} // namespace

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

void check_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
    std::vector<Path> taken = inputs;
    for (const Path& output : outputs) {
        if (output.empty()) continue;
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (!same_file(output, taken[i])) continue;
            throw InputError(fmt::format("{}: it is also {} of this command. Write to another file.", output.string(),
                                         i < inputs.size() ? "an input" : "another output"));
        }
        taken.push_back(output);
    }
}

OutputFile::OutputFile(Path path, IfCut if_cut) : path_(std::move(path)), if_cut_(if_cut) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    if (fs::is_regular_file(status) && fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_, ignored);
    // A pipe or a device has nothing to lose, and must not be replaced.
    const bool in_place = fs::exists(status) ? !fs::is_regular_file(status) : if_cut == IfCut::keep;
    working_path_ = path_;
    file_.reset(in_place ? std::fopen(path_.string().c_str(), "wb") : nullptr);
    for (int attempt = 1; !in_place && !file_ && (attempt == 1 || errno == EEXIST); ++attempt) {
        working_path_ = path_.string() + (attempt == 1 ? ".partial" : fmt::format(".partial{}", attempt));
        file_.reset(std::fopen(working_path_.string().c_str(), "wbx"));
    }
    if (!file_) fail();
    // A private file stays private when it is replaced.
    if (fs::is_regular_file(status)) fs::permissions(working_path_, status.permissions(), ignored);
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    if (!committed_ && working_path_ != path_ && if_cut_ == IfCut::discard) fs::remove(working_path_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) fail();
}

void OutputFile::commit() {
    if (std::fclose(file_.release()) != 0) fail();
    if (working_path_ != path_ && std::rename(working_path_.string().c_str(), path_.string().c_str()) != 0) fail();
    committed_ = true;
}

void OutputFile::fail() const {
    throw InputError(fmt::format("{}: cannot write it: {}", path_.string(), system_reason()));
}

void make_folder(const Path& path) {
    std::error_code problem;
    if (!path.empty()) fs::create_directories(path, problem);
    if (problem) throw InputError(fmt::format("{}: cannot make this folder: {}", path.string(), problem.message()));
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_files(const std::vector<std::pair<Path, std::string>>& files) {
    std::deque<OutputFile> outputs;
    for (const auto& [path, bytes] : files) {
        outputs.emplace_back(path).write(bytes);
        outputs.back().flush();
    }
    for (OutputFile& output : outputs) output.commit();
}

void copy_file_safely(const Path& from, const Path& to) {
    const FileHandle source = open_for_reading(from);
    OutputFile copy(to);
    std::string block(std::size_t{1} << 16, '\0');
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), source.get()))
        copy.write({block.data(), count});
    if (std::ferror(source.get()) != 0)
        throw InputError(fmt::format("{}: cannot read it: {}", from.string(), system_reason()));
    copy.commit();
}

ScratchFile::ScratchFile() {
    std::random_device entropy;
    do {
        folder_ = fs::temp_directory_path() / fmt::format("npcsim-{:08x}", entropy());
    } while (!fs::create_directory(folder_));
    fs::permissions(folder_, fs::perms::owner_all);
}

ScratchFile::~ScratchFile() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void check_writable(const std::vector<Path>& outputs) {
    for (const Path& output : outputs) {
        // Opening and closing a pipe would give its reader an end of file.
        std::error_code ignored;
        if (!output.empty() && !fs::is_other(output, ignored)) const OutputFile trial(output);
    }
}

Path unused_path(const Path& wanted) {
    return unused_path(wanted, [](const Path& path) { return std::vector{path}; });
}

Path unused_path(const Path& wanted, const std::function<std::vector<Path>(const Path&)>& family) {
    const auto is_taken = [](const Path& one) { return fs::exists(fs::symlink_status(one)); };
    Path path = wanted;
    for (int number = 2; std::ranges::any_of(family(path), is_taken); ++number)
        path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    return path;
}

} // namespace npcsim
