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

// All of these throw InputError with the path and the system's reason.

FileHandle open_for_reading(const Path& path);
std::string read_file(const Path& path, std::size_t max_bytes = max_file_bytes);

/// Refuses outputs that are among the inputs, or are each other. Empty paths are skipped.
void check_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// Finds out now what would otherwise only fail after the work. Empty paths are skipped.
void check_writable(const std::vector<Path>& outputs);
/// "tuned.toml" if that is free, and otherwise "tuned-2.toml" and so on.
Path unused_path(const Path& wanted);
/// The same for a name that others are made from: all that `family` gives for it are free.
Path unused_path(const Path& wanted, const std::function<std::vector<Path>(const Path&)>& family);

/// A file that takes the place of an existing one only once it is complete.
class OutputFile {
public:
    /// What becomes of the bytes written if `commit` is never reached.
    enum class IfCut : std::uint8_t {
        discard,
        keep, // under its own name if that was free, and otherwise with ".partial" added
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

/// With the folders above it. One that exists is left as it is.
void make_folder(const Path& path);
void write_file(const Path& path, std::string_view bytes);
/// None takes the place of an existing file until all are written.
void write_files(const std::vector<std::pair<Path, std::string>>& files);
void copy_file_safely(const Path& from, const Path& to);

/// A name in a private temporary folder, which goes with this.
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
