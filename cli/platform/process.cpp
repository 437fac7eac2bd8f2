#include "platform/process.hpp"

#include <fcntl.h>
#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <thread>
#include <vector>

namespace npcsim::cli {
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

} // namespace

void prepare_process(void (*abandon)()) {
    catch_interruptions();
    std::thread(wait_for_interruption, abandon).detach();
    occupy_closed_streams();
    // A closed pipe or a file-size limit is then an error to report, like a full disk.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

CancelToken interrupt_token() { return CancelToken(is_interrupted); }

} // namespace npcsim::cli
