#pragma once

// Writes files so that nothing is lost. A file is written under a working name, and renamed once it is complete. So a
// failure leaves the earlier file as it was, and of two writers to one path, the later one wins with its whole file.
// A stream, such as "-" or a pipe, is written directly.
//
// All of this throws InputError with the path and the system's reason.

#include "core/cancel.hpp"
#include "formats/io/files.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace npcsim {

/// Refuses an output that is the same file as an input or as another output. Empty paths are skipped.
void check_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs);
/// Checks that the outputs can be written, so that a long job does not fail only at its end. Empty paths are skipped.
void check_writable(const std::vector<Path>& outputs);

/// Whether the output's bytes go to standard output, under any name.
bool is_standard_output(const Path& output);
/// Whether the output must have standard output to itself: it is "-", or the file that standard output is redirected
/// to.
bool needs_all_of_standard_output(const Path& output);

/// An output that is written bit by bit.
class OutputFile {
public:
    /// What becomes of the bytes written if `commit` is never reached.
    enum class IfCut : std::uint8_t {
        discard,
        keep, // under the file's own name if that was free, and otherwise with ".partial" added
    };

    explicit OutputFile(Path path, IfCut if_cut = IfCut::discard);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void flush();
    /// Ends the writing and frees the descriptor, but replaces no file yet.
    void close();
    /// Closes the file if it is open, and gives it its name.
    void commit();

private:
    [[nodiscard]] bool is_stream() const { return destination_.is_stream; }
    void open_temporary();
    void open_kept();
    void recover_if_displaced();
    void check_replaceable() const;
    void copy_permissions() const;
    [[noreturn]] void fail() const;

    Path path_;
    Destination destination_;
    Path working_path_;
    IfCut if_cut_;
    FileHandle file_;
};

/// Paths, each with the bytes to write there.
using FileContents = std::vector<std::pair<Path, std::string>>;

/// Writes all of the files or none, with one descriptor at a time. `streamed` are complete files of the same job, which
/// are committed in the same step. Throws Cancelled if `cancel` is cancelled before that step.
void write_files(const FileContents& files, CancelToken cancel = {}, const std::vector<OutputFile*>& streamed = {});
void write_file(const Path& path, std::string_view bytes);
void copy_file_safely(const Path& from, const Path& to, CancelToken cancel = {});
/// Makes a folder and any missing parents. An existing folder is left as it is.
void make_folder(const Path& path);

/// Returns "tuned.toml" if `accepts` takes that name, and otherwise "tuned-2.toml" and so on.
Path first_accepted_name(const Path& wanted, const std::function<bool(const Path&)>& accepts);
/// Whether nothing has this name, not even a dangling link.
bool is_unused(const Path& path);

/// Reserves a name that npcsim chooses, so that writing to it replaces nobody's file. The name is the first unused one
/// of "tuned.toml", "tuned-2.toml" and so on. An empty file holds it, which goes again unless the name is written to.
class ReservedName {
public:
    explicit ReservedName(const Path& wanted);
    ReservedName(const ReservedName&) = delete;
    ReservedName& operator=(const ReservedName&) = delete;
    ~ReservedName();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

/// A file name in a private temporary folder. The destructor removes the folder.
class ScratchFile {
public:
    ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    [[nodiscard]] Path path(const char* name = "this build") const { return folder_ / name; }
    /// Lets the folder outlast this object and the process.
    void keep() const;

private:
    Path folder_;
};

} // namespace npcsim
