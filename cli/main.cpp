#include "arguments.hpp"
#include "core/error.hpp"
#include "replay/interruption.hpp"
#include "replay/paranoia.hpp"
#include "terminal.hpp"

#include <csignal>
#include <filesystem>
#include <new>

namespace npcsim::cli {
namespace {

/// The first Ctrl-C lets the work stop in good order. A second ends the program at once.
void catch_interruptions() {
    struct sigaction action {};
    action.sa_handler = [](int) { interruption_wanted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

ExitCode run_program(int argc, char** argv) {
    catch_interruptions();
    try {
        std::vector<Listing> commands;
        for (const auto make : {run_listing, replay_listing, diff_listing, inspect_listing, explain_listing,
                                view_listing, shrink_listing, batch_listing, compare_listing, sweep_listing,
                                tune_listing, merge_listing, convert_listing, path_listing, settings_listing}) {
            commands.push_back(make());
        }
        for (const auto make : {init_listing, check_listing, export_listing, completions_listing})
            commands.push_back(make());
        const ExitCode code = dispatch(argc, argv, commands);
        finish_output();
        return code;
    } catch (const InputError& problem) {
        // The first rank has the same error. A failure here would have it killed before it could say so.
        if (has_fallen_silent()) return ExitCode::fine;
        report("error", problem.what());
    } catch (const std::filesystem::filesystem_error& problem) {
        report("error", problem.what());
    } catch (const std::bad_alloc&) {
        report("error", "out of memory. Try a smaller world.");
    } catch (const Interrupted& interruption) {
        report("interrupted", interruption.what());
        return has_fallen_silent() ? ExitCode::fine : ExitCode::interrupted;
    } catch (const ParanoiaFailure& failure) {
        report("error", failure.what());
        return ExitCode::differs;
    } catch (const std::exception& fault) {
        report("internal fault", std::string(fault.what()) + ". Please report it, with the command that caused it.");
        return ExitCode::internal_fault;
    }
    return ExitCode::bad_input;
}

} // namespace
} // namespace npcsim::cli

int main(int argc, char** argv) {
    // A closed pipe or a file-size limit is then an error to report, like a full disk.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    return static_cast<int>(npcsim::cli::run_program(argc, argv));
}
