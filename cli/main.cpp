#include "core/error.hpp"
#include "formats/io/output_log.hpp"
#include "options/arguments.hpp"
#include "platform/process.hpp"
#include "replay/paranoid_check.hpp"
#include "text/terminal.hpp"

#include <filesystem>
#include <new>
#include <thread>

namespace npcsim::cli {
namespace {

/// The commands, in the order in which the help lists them.
std::vector<CommandInfo> all_commands() {
    std::vector<CommandInfo> commands;
    for (const auto make : {init_info,    check_info, run_info,      replay_info,      diff_info,    inspect_info,
                            explain_info, view_info,  shrink_info,   batch_info,       compare_info, sweep_info,
                            weights_info, tune_info,  gate_info,     merge_info,       export_info,  import_info,
                            convert_info, path_info,  settings_info, completions_info, manual_info}) {
        commands.push_back(make());
    }
    return commands;
}

// Under MPI every rank meets the same error, and only the first prints it. The other ranks exit 0, since the launcher
// would otherwise kill the first rank before it could print.
ExitCode stop_with(ExitCode code, std::string_view label, std::string_view message) {
    report(label, message);
    return is_output_muted() ? ExitCode::fine : code;
}

ExitCode interrupted_code() { return is_output_muted() ? ExitCode::fine : ExitCode::interrupted; }

/// Only the first call prints, since the job and `abandon_job` may both get here.
ExitCode report_interruption(const std::string& message) {
    static std::once_flag once;
    const std::string lines = message + '\n' + OutputLog::instance().summary();
    std::call_once(once, [&] { report_at_once("interrupted", lines); });
    return interrupted_code();
}

/// Ends the process without waiting for its job. It runs on a thread of its own.
[[noreturn]] void abandon_job() {
    const std::string message = OutputLog::instance().abandon();
    // The message gets only a moment, since standard error may be a pipe that nobody reads.
    std::thread([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        std::_Exit(static_cast<int>(interrupted_code()));
    }).detach();
    std::_Exit(static_cast<int>(report_interruption(message.empty() ? "stopped before the end" : message)));
}

ExitCode run_program(int argc, char** argv) {
    try {
        OutputLog::instance().start();
        platform::prepare_process(abandon_job);
        const ExitCode code = dispatch(platform::command_line(argc, argv), all_commands());
        finish_output();
        if (code != ExitCode::interrupted) platform::interrupt_token().throw_if_cancelled();
        return code;
    } catch (const InputError& problem) {
        // A signal makes a wait for a pipe fail.
        if (platform::interrupt_token().is_cancelled()) return report_interruption(problem.what());
        return stop_with(ExitCode::bad_input, "error", problem.what());
    } catch (const Cancelled& interruption) {
        return report_interruption(interruption.what());
    } catch (const std::filesystem::filesystem_error& problem) {
        report("error", problem.what());
        return ExitCode::bad_input;
    } catch (const std::bad_alloc&) {
        report("error", "out of memory. Try a smaller world.");
        return ExitCode::bad_input;
    } catch (const ParanoidFailure& failure) {
        report("error", failure.what());
        return ExitCode::differs;
    } catch (const std::exception& fault) {
        report("internal fault", std::string(fault.what()) + ". Please report it, with the command that caused it.");
        return ExitCode::internal_fault;
    }
}

} // namespace
} // namespace npcsim::cli

int main(int argc, char** argv) { return static_cast<int>(npcsim::cli::run_program(argc, argv)); }
