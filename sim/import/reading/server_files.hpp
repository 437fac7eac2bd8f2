#pragma once

#include "formats/io/files.hpp"
#include "settings/diagnostics.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace npcsim::importing {

struct ServerFile {
    std::string bytes;
    Origin origin;
};

/// A server's tree of files, named from its top with forward slashes. The functions throw InputError.
class ServerFiles {
public:
    explicit ServerFiles(Path folder) : folder_(std::move(folder)) {}
    /// A tree in memory, for tests.
    explicit ServerFiles(std::map<std::string, std::string> files) : in_memory_(std::move(files)) {}

    [[nodiscard]] bool has(const std::string& name) const;
    [[nodiscard]] ServerFile binary(const std::string& name);
    /// Returns the file as UTF-8 with "\n" line ends.
    [[nodiscard]] ServerFile text(const std::string& name);
    /// The `.txt` files in a folder and below it, sorted.
    [[nodiscard]] std::vector<std::string> text_files_under(const std::string& folder) const;

    /// The path to show for a name.
    [[nodiscard]] std::string path_of(const std::string& name) const { return (folder_ / name).string(); }
    [[nodiscard]] const std::vector<Path>& paths_read() const { return paths_read_; }

private:
    Path folder_;
    std::optional<std::map<std::string, std::string>> in_memory_;
    std::vector<Path> paths_read_;
};

} // namespace npcsim::importing
