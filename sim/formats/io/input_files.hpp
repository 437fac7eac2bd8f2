#pragma once

#include "formats/io/files.hpp"
#include "settings/diagnostics.hpp"

namespace npcsim {

/// Reads the files of one load, and keeps a list of them. Its methods throw InputError.
class InputFiles {
public:
    /// Paths given in command-line options are relative to `working_folder`.
    explicit InputFiles(Path working_folder, FileReader reader = {})
        : working_folder_(std::move(working_folder)), reader_(std::move(reader)) {}

    /// Resolves a file name in a setting, which is relative to the file that has the setting.
    [[nodiscard]] Path path_of(std::string name, const Origin& named_at) const;
    /// `max_bytes` applies to text files. A binary file is a struct file, which has limits of its own.
    std::string read(const Path& path, std::size_t max_bytes, Source::Kind kind = Source::Kind::text);
    /// Reads the file that a setting names. Returns its bytes, and an origin for errors in them.
    std::pair<std::string, Origin> read_named(const std::string& name, const Origin& named_at,
                                              Source::Kind kind = Source::Kind::text,
                                              std::size_t max_bytes = max_file_bytes);

    /// The files read so far, in order.
    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }

private:
    Path working_folder_;
    FileReader reader_;
    std::vector<Path> paths_;
};

} // namespace npcsim
