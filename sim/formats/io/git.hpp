#pragma once

#include "formats/io/files.hpp"

namespace npcsim {

/// Reads files as they were at a revision, by running the `git` program. It changes nothing in the repository.
class GitRevision {
public:
    /// `folder` is any folder of the work tree. Throws InputError if git cannot be run, or knows no such revision
    /// there.
    GitRevision(const Path& folder, const std::string& revision);

    /// Whether `read` will find the file. Paths are those of the work tree.
    [[nodiscard]] bool has(const Path& path) const;
    /// A file outside the repository is read as it is now. Throws InputError.
    [[nodiscard]] std::string read(const Path& path, std::size_t max_bytes) const;

private:
    /// Git's name for the file at this revision, or "" if the file is outside the repository.
    [[nodiscard]] std::string object_for(const Path& path) const;

    std::string revision_;
    Path top_;
    std::string commit_;
};

} // namespace npcsim
