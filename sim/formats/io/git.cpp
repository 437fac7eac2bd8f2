#include "formats/io/git.hpp"

#include "core/error.hpp"
#include "formats/io/output_files.hpp"
#include "platform/process.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

struct GitOutput {
    bool succeeded = false;
    std::string text; // what it printed, or after a failure the first line of its complaint
};

GitOutput run_git(const Path& folder, std::vector<std::string> arguments, std::size_t max_bytes = max_file_bytes) {
    arguments.insert(arguments.begin(), {"git", "-C", folder.string()});
    const ScratchFile scratch;
    const Path output = scratch.path("output");
    const Path errors = scratch.path("errors");
    if (platform::run_program(std::move(arguments), output, errors)) return {true, read_file(output, max_bytes)};
    const std::string complaint = read_file(errors);
    return {false, complaint.substr(0, complaint.find('\n'))};
}

std::string only_line_of(const GitOutput& output) { return output.text.substr(0, output.text.rfind('\n')); }

} // namespace

GitRevision::GitRevision(const Path& folder, const std::string& revision) : revision_(revision) {
    const GitOutput top = run_git(folder, {"rev-parse", "--show-toplevel"});
    if (!top.succeeded) throw InputError(fmt::format("git says '{}'", top.text));
    top_ = platform::real_path(only_line_of(top));
    const GitOutput commit =
        run_git(top_, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    if (!commit.succeeded)
        throw InputError("git knows no such revision. A shallow clone, as CI systems make, must fetch it first");
    commit_ = only_line_of(commit);
}

std::string GitRevision::object_for(const Path& path) const {
    const Path within = platform::relative_path(platform::real_path(path), top_);
    return within.has_root_path() || *within.begin() == ".." ? "" : commit_ + ':' + within.generic_string();
}

bool GitRevision::has(const Path& path) const {
    const std::string object = object_for(path);
    return object.empty() || run_git(top_, {"cat-file", "-e", object}).succeeded;
}

std::string GitRevision::read(const Path& path, std::size_t max_bytes) const {
    const std::string object = object_for(path);
    if (object.empty()) return read_file(path, max_bytes);
    // The filters give the bytes that a checkout would, which matters for files in Git LFS.
    GitOutput output = run_git(top_, {"cat-file", "--filters", object}, max_bytes);
    if (!output.succeeded)
        throw InputError(fmt::format("{}: cannot read it at {}: git says '{}'", path.string(), revision_, output.text));
    return std::move(output.text);
}

} // namespace npcsim
