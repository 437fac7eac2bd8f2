#include "arguments.hpp"
#include "core/error.hpp"
#include "replay/paranoia.hpp"
#include "terminal.hpp"

#include <csignal>
#include <filesystem>
#include <new>

namespace npcsim::cli {
namespace {

ExitCode run_program(int argc, char** argv) {
    try {
        std::vector<Listing> commands;
        for (const auto make :
             {run_listing, replay_listing, diff_listing, convert_listing, path_listing, settings_listing}) {
            commands.push_back(make());
        }
        const ExitCode code = dispatch(argc, argv, commands);
        finish_output();
        return code;
    } catch (const InputError& problem) {
        report("error", problem.what());
    } catch (const std::filesystem::filesystem_error& problem) {
        report("error", problem.what());
    } catch (const std::bad_alloc&) {
        report("error", "out of memory. Try a smaller world.");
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
