#include "platform/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace npcsim::cli {
namespace {

std::atomic<bool> is_interrupted = false;

/// The first Ctrl-C lets the work stop in good order. A second ends the program at once.
void catch_interruptions() {
    struct sigaction action {};
    action.sa_handler = [](int) { is_interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigset_t caught;
    sigemptyset(&caught);
    for (const int signal : {SIGINT, SIGTERM}) {
        sigaction(signal, &action, nullptr);
        sigaddset(&caught, signal);
    }
    // Whoever started the program may have blocked them.
    sigprocmask(SIG_UNBLOCK, &caught, nullptr);
}

/// An output file would otherwise get a closed stream's number, and with it all that is printed. Writing to the
/// stand-in fails, as it should.
void occupy_closed_streams() {
    int stand_in = open("/dev/null", O_RDONLY);
    while (stand_in >= 0 && stand_in <= STDERR_FILENO) stand_in = dup(stand_in);
    if (stand_in >= 0) close(stand_in);
}

} // namespace

void prepare_process() {
    catch_interruptions();
    occupy_closed_streams();
    // A closed pipe or a file-size limit is then an error to report, like a full disk.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

CancelToken interrupt_token() { return CancelToken(is_interrupted); }

} // namespace npcsim::cli
