#include "support/sandbox.hpp"

#include "formats/io/json.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cctype>
#include <chrono>
#include <cstdlib>
#include <stdexcept>

namespace npcsim::testing {

namespace fs = std::filesystem;

Path project_file(const std::string& relative) { return Path(NPCSIM_SOURCE_DIR) / relative; }
Path shared_file(const std::string& relative) {
    const char* folder = std::getenv("NPCSIM_SHARED_DIR"); // NOLINT(concurrency-mt-unsafe): nothing sets it
    return fs::absolute(folder != nullptr && *folder != '\0' ? folder : NPCSIM_SHARED_DIR) / relative;
}

std::string program() {
    const char* windows = std::getenv("NPCSIM_WINDOWS_PROGRAM"); // NOLINT(concurrency-mt-unsafe): nothing sets it
    return windows != nullptr ? windows : linux_program();
}
std::string linux_program() { return NPCSIM_PROGRAM; }
bool is_windows() { return program() != linux_program(); }

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

bool mentions_option(const std::string& text, const std::string& option) {
    const auto is_in_word = [](unsigned char c) { return c == '-' || std::isalnum(c) != 0; };
    for (std::size_t at = text.find(option); at != std::string::npos; at = text.find(option, at + 1)) {
        if ((at == 0 || !is_in_word(text[at - 1])) && !is_in_word(text[at + option.size()])) return true;
    }
    return false;
}

Value Output::json() const {
    if (out.empty()) throw std::runtime_error("no output, and on standard error: " + err);
    return parse_json(out);
}

Sandbox::Sandbox() {
    std::string pattern = fs::temp_directory_path() / "npcsim-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    folder_ = pattern;
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories(path(name).parent_path());
    write_file(path(name), bytes);
}

void Sandbox::copy_from(const std::string& project_folder) const {
    fs::copy(project_file(project_folder), folder_, fs::copy_options::recursive);
}

Output Sandbox::npcsim(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program());
    return run(std::move(arguments));
}

Output Sandbox::run(std::vector<std::string> command) const {
    std::vector<char*> argv;
    argv.reserve(command.size() + 1);
    for (std::string& argument : command) argv.push_back(argument.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".err", O_WRONLY | O_CREAT | O_TRUNC, 0600);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    rusage usage{};
    if (error != 0 || wait4(child, &status, 0, &usage) != child) throw std::runtime_error("cannot run " + command[0]);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const auto seconds_in = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            read(".out"),
            read(".err"),
            elapsed.count(),
            static_cast<double>(usage.ru_maxrss) * 1024 / 1e6,
            seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

Output Sandbox::script(const std::string& lines) const {
    const std::string start = R"sh(PATH=$0:$PATH
        await() {
            for _ in {1..3000}; do eval "$1" && return; sleep 0.02; done
            echo "this never came true: $1" >&2; kill $(jobs -p); exit 99
        }
    )sh";
    return run({"bash", "-c", start + lines, Path(program()).parent_path()});
}

std::string Sandbox::hash_of(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"run", "--json"});
    return npcsim(std::move(arguments)).json()["hash"].text();
}

std::string Sandbox::error_of(std::vector<std::string> arguments) const {
    const Output outcome = npcsim(std::move(arguments));
    if (outcome.exit_code != 2)
        throw std::runtime_error("exit code " + std::to_string(outcome.exit_code) + ", not 2: " + outcome.err);
    return outcome.err;
}

} // namespace npcsim::testing
