#include "formats/io/git.hpp"

#include "core/error.hpp"
#include "formats/io/output_files.hpp"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace npcsim {
namespace {

struct GitOutput {
    bool succeeded = false;
    std::string text; // what it printed, or after a failure the first line of its complaint
};

GitOutput run_git(const Path& folder, std::vector<std::string> arguments, std::size_t max_bytes = max_file_bytes) {
    arguments.insert(arguments.begin(), {"git", "-C", folder.string()});
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);

    const ScratchFile output;
    const ScratchFile errors;
    const Path output_path = output.path();
    const Path errors_path = errors.path();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_path.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    pid_t child = 0;
    const int error = posix_spawnp(&child, "git", &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw InputError(fmt::format("git cannot be run: {}", std::generic_category().message(error)));
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {}
    if (status == 0) return {true, read_file(output_path, max_bytes)};
    const std::string complaint = read_file(errors_path);
    return {false, complaint.substr(0, complaint.find('\n'))};
}

std::string only_line_of(const GitOutput& output) { return output.text.substr(0, output.text.rfind('\n')); }

} // namespace

GitRevision::GitRevision(const Path& folder, const std::string& revision) : revision_(revision) {
    const GitOutput top = run_git(folder, {"rev-parse", "--show-toplevel"});
    if (!top.succeeded) throw InputError(fmt::format("git says '{}'", top.text));
    top_ = std::filesystem::weakly_canonical(only_line_of(top));
    const GitOutput commit =
        run_git(top_, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    if (!commit.succeeded)
        throw InputError("git knows no such revision. A shallow clone, as CI systems make, must fetch it first");
    commit_ = only_line_of(commit);
}

std::string GitRevision::object_for(const Path& path) const {
    const Path within = std::filesystem::weakly_canonical(std::filesystem::absolute(path)).lexically_relative(top_);
    return within.empty() || *within.begin() == ".." ? "" : commit_ + ':' + within.generic_string();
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
