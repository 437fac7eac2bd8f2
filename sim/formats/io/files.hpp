#pragma once

#include "core/limits.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

using Path = std::filesystem::path;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

// The functions and classes here throw InputError with the path and the system's reason.

FileHandle open_for_reading(const Path& path);
std::string read_file(const Path& path, std::size_t max_bytes = max_file_bytes);

/// Refuses an output that is the same file as an input or as another output. Empty paths are skipped.
void check_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// Checks that the outputs can be written, so that a long job does not fail only at its end. Empty paths are skipped.
void check_writable(const std::vector<Path>& outputs);
/// Returns "tuned.toml" if that name is free, and otherwise "tuned-2.toml" and so on.
Path unused_path(const Path& wanted);
/// Finds an unused name from which other names are derived. Every path that `family` gives for the result is free.
Path unused_path(const Path& wanted, const std::function<std::vector<Path>(const Path&)>& family);

/// A file that takes the place of an existing one only once it is complete.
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
    void commit();

private:
    [[noreturn]] void fail() const;

    Path path_;
    Path working_path_;
    IfCut if_cut_;
    FileHandle file_;
    bool committed_ = false;
};

/// Makes a folder and any missing parents. An existing folder is left as it is.
void make_folder(const Path& path);
void write_file(const Path& path, std::string_view bytes);
/// Writes several files. No existing file is replaced until all have been written.
void write_files(const std::vector<std::pair<Path, std::string>>& files);
void copy_file_safely(const Path& from, const Path& to);

/// A file name in a private temporary folder. The destructor removes the folder.
class ScratchFile {
public:
    ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    [[nodiscard]] Path path() const { return folder_ / "this build"; }

private:
    Path folder_;
};

} // namespace npcsim
