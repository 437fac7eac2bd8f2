#include "platform/process.hpp"

#include "core/error.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <thread>
#include <vector>

namespace npcsim::platform {
namespace {

std::atomic<bool> is_interrupted = false;
sem_t interruption; // posting it is one of the few things that a signal handler may do

/// The signals that end a process by default, apart from those that report a fault of the program itself.
std::vector<int> ending_signals() {
    std::vector<int> signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU};
#ifdef __linux__
    signals.insert(signals.end(), {SIGIO, SIGPWR, SIGSTKFLT});
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) signals.push_back(signal);
#endif
    return signals;
}

void note_interruption(int) {
    if (!is_interrupted.exchange(true)) sem_post(&interruption);
}

void catch_interruptions() {
    sem_init(&interruption, 0, 0);
    struct sigaction action {};
    action.sa_handler = note_interruption;
    sigset_t caught;
    sigemptyset(&caught);
    for (const int signal : ending_signals()) {
        // A signal that is ignored, as under nohup, stays ignored. One that a profiler handles stays the profiler's.
        struct sigaction inherited {};
        if (sigaction(signal, nullptr, &inherited) != 0 || inherited.sa_handler != SIG_DFL) continue;
        sigaction(signal, &action, nullptr);
        sigaddset(&caught, signal);
    }
    // Whoever started the program may have blocked them.
    sigprocmask(SIG_UNBLOCK, &caught, nullptr);
}

void wait_for_interruption(void (*abandon)()) {
    while (sem_wait(&interruption) != 0 && errno == EINTR) {}
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    // From now on a second Ctrl-C ends the process at once. Until now it might have been the same one, sent twice.
    if (std::signal(SIGINT, SIG_DFL) == SIG_IGN) static_cast<void>(std::signal(SIGINT, SIG_IGN));
    abandon();
}

/// An output file would otherwise get a closed stream's number, and with it all that is printed. Writing to the
/// stand-in fails, as it should.
void occupy_closed_streams() {
    int stand_in = open("/dev/null", O_RDONLY);
    while (stand_in >= 0 && stand_in <= STDERR_FILENO) stand_in = dup(stand_in);
    if (stand_in >= 0) close(stand_in);
}

/// Starts a program from the PATH with no input, and with its outputs going to two files.
pid_t spawn(std::vector<std::string> words, const Path& output, const Path& errors, short flags = 0) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    pid_t child = 0;
    errno = posix_spawnp(&child, pointers.front(), &actions, &attributes, pointers.data(), environ);
    const std::string problem = errno == 0 ? "" : failure_reason();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!problem.empty()) throw InputError(words.front() + " cannot be run: " + problem);
    return child;
}

} // namespace

std::vector<std::string> command_line(int argc, char** argv) { return {argv, argv + argc}; }

void prepare_process(void (*abandon)()) {
    catch_interruptions();
    std::thread(wait_for_interruption, abandon).detach();
    occupy_closed_streams();
    // A closed pipe or a file-size limit is then an error to report, like a full disk.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

CancelToken interrupt_token() { return CancelToken(is_interrupted); }

bool run_program(std::vector<std::string> words, const Path& output, const Path& errors) {
    const pid_t child = spawn(std::move(words), output, errors);
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {}
    return status == 0;
}

void open_in_browser(const Path& page) {
    // In a session of its own, the browser does not get this terminal's Ctrl-C.
    const pid_t child = spawn({"xdg-open", real_path(page).string()}, "/dev/null", "/dev/null", POSIX_SPAWN_SETSID);
    // xdg-open fails at once, but if it succeeds it may last as long as the browser.
    int status = 0;
    for (int looks = 0; looks < 50 && waitpid(child, &status, WNOHANG) == 0; ++looks)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (status != 0) throw InputError("xdg-open found no browser");
}

void* load_function(const char* library, const char* name) {
    void* module = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
    void* function = module != nullptr ? dlsym(module, name) : nullptr;
    if (function == nullptr) throw InputError(dlerror());
    return function;
}

} // namespace npcsim::platform
