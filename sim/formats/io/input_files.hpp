#pragma once

#include "formats/io/files.hpp"
#include "settings/diagnostics.hpp"

namespace npcsim {

/// Reads the files of one load, and keeps the list of them. It throws InputError.
class InputFiles {
public:
    /// The paths in options are relative to `working_folder`.
    explicit InputFiles(Path working_folder) : working_folder_(std::move(working_folder)) {}

    /// A file that a setting names is relative to the file that has the setting.
    [[nodiscard]] Path path_of(std::string name, const Origin& named_at) const;
    /// `max_bytes` is for text: a binary file is a struct file, with limits of its own.
    std::string read(const Path& path, std::size_t max_bytes, Source::Kind kind = Source::Kind::text);
    /// Its bytes, and an origin for what is in them.
    std::pair<std::string, Origin> read_named(const std::string& name, const Origin& named_at,
                                              Source::Kind kind = Source::Kind::text,
                                              std::size_t max_bytes = max_file_bytes);

    /// In the order read.
    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }

private:
    Path working_folder_;
    std::vector<Path> paths_;
};

} // namespace npcsim
