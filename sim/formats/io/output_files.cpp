#include "formats/io/output_files.hpp"

#include "core/error.hpp"
#include "formats/io/output_log.hpp"
#include "platform/text.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <deque>
#include <random>
#include <variant>

namespace npcsim {
namespace {

constexpr int max_random_names = 100;
constexpr int max_partial_names = 1000;

std::string random_digits() {
    std::random_device entropy;
    return fmt::format("{:08x}", entropy());
}

/// Returns null if the name is taken, with `errno` set to EEXIST.
FileHandle create_new_file(const Path& path) { return FileHandle(platform::open_file(path, platform::Access::create)); }

/// A name in the same folder. A very long name is shortened, to leave room for the ending.
Path with_ending(const Path& path, const std::string& ending) {
    constexpr std::size_t max_stem_bytes = 230;
    const std::string name = path.filename().string();
    std::size_t kept = std::min(name.size(), max_stem_bytes);
    while (kept > 0 && (name[kept] & 0xc0) == 0x80) --kept; // not within a character
    return path.parent_path() / (name.substr(0, kept) + ending);
}

/// Tells files apart: an existing one by its id, and one that is yet to be made by its full path.
using FileKey = std::variant<FileId, Path>;

/// Returns nothing for a pipe or a device, which has no contents to lose.
std::optional<FileKey> key_of(const Destination& destination) {
    if (const std::optional<FileId> id = destination.file_id()) return *id;
    if (destination.is_stream) return std::nullopt;
    return platform::compared_form(platform::real_path(destination.path));
}

/// Calls `take` with each block of the rest of a file. Returns whether all could be read.
bool each_block(std::FILE* file, const std::function<void(std::string_view)>& take) {
    std::string block(std::size_t{1} << 16, '\0');
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) take({block.data(), count});
    return std::ferror(file) == 0;
}

} // namespace

void check_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
    const auto refuse = [](const Path& output, const char* role) {
        throw InputError(
            fmt::format("{}: it is also {} of this command. Write to another file.", output.string(), role));
    };
    std::map<FileKey, const char*> roles;
    for (const Path& input : inputs) {
        if (const std::optional<FileId> id = id_of_file(input)) roles.emplace(*id, "an input");
        else if (!input.empty() && is_unused(input))
            roles.emplace(key_of(Destination(Path(".") / input)).value_or(input), "an input");
    }
    const Path* on_standard_output = nullptr;
    for (const Path& output : outputs) {
        if (output.empty()) continue;
        if (const std::optional<FileKey> key = key_of(Destination(output))) {
            const auto [known, is_new] = roles.emplace(*key, "another output");
            if (!is_new) refuse(output, known->second);
        }
        if (!is_standard_output(output)) continue;
        if (on_standard_output != nullptr &&
            (needs_all_of_standard_output(output) || needs_all_of_standard_output(*on_standard_output)))
            refuse(output, "another output");
        on_standard_output = &output;
    }
}

void check_writable(const std::vector<Path>& outputs) {
    for (const Path& output : outputs) {
        // Opening and closing a named pipe would give its reader an end of file.
        std::error_code ignored;
        if (!output.empty() && (Destination(output).descriptor || !std::filesystem::is_other(output, ignored)))
            const OutputFile trial(output);
    }
}

bool needs_all_of_standard_output(const Path& output) {
    const std::optional<FileId> redirected_to = id_of_file(stdout);
    return output == standard_output_name || (redirected_to && Destination(output).file_id() == redirected_to);
}

bool is_standard_output(const Path& output) {
    return Destination(output).descriptor == fileno(stdout) || needs_all_of_standard_output(output);
}

OutputFile::OutputFile(Path path, IfCut if_cut) : path_(std::move(path)), destination_(path_), if_cut_(if_cut) {
    check_replaceable();
    if (is_stream()) file_ = destination_.open_stream();
    else if (if_cut == IfCut::keep) open_kept();
    else open_temporary();
    if (!file_) fail();
}

OutputFile::~OutputFile() {
    file_.reset();
    OutputLog::instance().remove_temporary(working_path_);
}

// The name is random, so that it is never one that this command or another is about to write.
void OutputFile::open_temporary() {
    const auto held = OutputLog::instance().lock();
    for (int attempt = 0; attempt < max_random_names; ++attempt) {
        working_path_ = with_ending(destination_.path, ".partial-" + random_digits());
        file_ = create_new_file(working_path_);
        if (file_ || errno != EEXIST) break;
    }
    if (!file_) fail();
    OutputLog::instance().add_temporary(working_path_);
    copy_permissions();
}

void OutputFile::open_kept() {
    const auto held = OutputLog::instance().lock();
    for (int attempt = 0; attempt <= max_partial_names; ++attempt) {
        const std::string ending = attempt == 1 ? ".partial" : fmt::format(".partial{}", attempt);
        working_path_ = attempt == 0 ? destination_.path : with_ending(destination_.path, ending);
        file_ = create_new_file(working_path_);
        if (file_) {
            OutputLog::instance().note_begun(path_, attempt == 0 ? path_ : working_path_);
            return copy_permissions();
        }
        if (errno != EEXIST) fail();
    }
    throw InputError(fmt::format("{}: cannot write it: {} cut files end in its name and .partial. Remove some.",
                                 path_.string(), max_partial_names));
}

// This is asked at the start, to save the work, and at the end, so that a job replaces all of its files or none.
void OutputFile::check_replaceable() const {
    if (!is_stream() && !platform::can_replace(destination_.path)) fail();
}

// A private file stays private when it is replaced.
void OutputFile::copy_permissions() const {
    std::error_code ignored;
    const std::filesystem::file_status earlier = status(destination_.path, ignored);
    if (is_regular_file(earlier)) permissions(working_path_, earlier.permissions(), ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (is_stream()) OutputLog::instance().note_begun(path_, path_);
    if (!platform::write_bytes(file_.get(), bytes)) fail();
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) fail();
}

// A kept file has a name that another writer may have taken over since. Its bytes are then still in the open file.
void OutputFile::recover_if_displaced() {
    flush();
    if (id_of_file(working_path_) == id_of_file(file_.get())) return;
    const FileHandle displaced = std::move(file_);
    std::rewind(displaced.get());
    open_temporary();
    if (!each_block(displaced.get(), [&](std::string_view block) { write(block); })) fail();
}

void OutputFile::close() {
    if (!file_) return;
    if (if_cut_ == IfCut::keep && !is_stream()) recover_if_displaced();
    if (std::fclose(file_.release()) != 0) fail();
    if (is_stream()) OutputLog::instance().note_written(path_);
    if (working_path_ != destination_.path) check_replaceable();
}

void OutputFile::commit() {
    close();
    if (is_stream()) return;
    OutputLog& log = OutputLog::instance();
    const auto held = log.lock();
    if (!platform::replace_file(working_path_, destination_.path)) fail();
    log.keep_temporary(working_path_);
    log.keep_temporary(destination_.path); // in case it was a reserved name
    log.note_written(path_);
}

void OutputFile::fail() const {
    throw InputError(fmt::format("{}: cannot write it: {}", path_.string(), system_reason()));
}

void write_files(const FileContents& files, CancelToken cancel, const std::vector<OutputFile*>& streamed) {
    for (const auto& [path, bytes] : files) OutputLog::instance().expect(path);
    for (OutputFile* output : streamed) output->close();
    std::deque<OutputFile> outputs;
    // What a stream has received cannot be taken back, so the streams wait until every file is on the disk.
    for (const bool streams : {false, true}) {
        for (const auto& [path, bytes] : files) {
            cancel.throw_if_cancelled();
            if (Destination(path).is_stream != streams) continue;
            outputs.emplace_back(path).write(bytes);
            outputs.back().close();
        }
    }
    const auto held = OutputLog::instance().lock();
    cancel.throw_if_cancelled();
    for (OutputFile* output : streamed) output->commit();
    for (OutputFile& output : outputs) output.commit();
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void copy_file_safely(const Path& from, const Path& to, CancelToken cancel) {
    const FileHandle source = open_for_reading(from);
    OutputFile copy(to);
    const auto write_block = [&](std::string_view block) {
        cancel.throw_if_cancelled();
        copy.write(block);
    };
    if (!each_block(source.get(), write_block))
        throw InputError(fmt::format("{}: cannot read it: {}", from.string(), system_reason()));
    copy.commit();
}

void make_folder(const Path& path) {
    std::error_code problem;
    if (!path.empty()) std::filesystem::create_directories(path, problem);
    if (problem) throw InputError(fmt::format("{}: cannot make this folder: {}", path.string(), problem.message()));
}

bool is_unused(const Path& path) {
    std::error_code ignored;
    return !exists(symlink_status(path, ignored));
}

Path first_accepted_name(const Path& wanted, const std::function<bool(const Path&)>& accepts) {
    constexpr int max_numbered_names = 100'000;
    Path path = wanted;
    for (int number = 2; !accepts(path); ++number) {
        if (number > max_numbered_names)
            throw InputError(fmt::format("{}: this name and all up to {} are taken. Name a file, or remove some.",
                                         wanted.string(), path.filename().string()));
        path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    return path;
}

ReservedName::ReservedName(const Path& wanted) {
    const auto held = OutputLog::instance().lock();
    path_ = first_accepted_name(wanted, [](const Path& path) {
        if (create_new_file(path)) return true;
        if (errno != EEXIST) throw InputError(fmt::format("{}: cannot write it: {}", path.string(), system_reason()));
        return false;
    });
    OutputLog::instance().add_temporary(path_);
}

ReservedName::~ReservedName() { OutputLog::instance().remove_temporary(path_); }

ScratchFile::ScratchFile() {
    const auto held = OutputLog::instance().lock();
    for (int attempt = 0; attempt < max_random_names; ++attempt) {
        folder_ = std::filesystem::temp_directory_path() / ("npcsim-" + random_digits());
        if (!create_directory(folder_)) continue;
        permissions(folder_, std::filesystem::perms::owner_all);
        OutputLog::instance().add_temporary(folder_);
        return;
    }
    throw InputError(fmt::format("{}: cannot make a temporary folder in it. Set TMPDIR (on Windows, TMP) to another.",
                                 folder_.parent_path().string()));
}

void ScratchFile::keep() const { OutputLog::instance().keep_temporary(folder_); }

ScratchFile::~ScratchFile() { OutputLog::instance().remove_temporary(folder_); }

} // namespace npcsim
