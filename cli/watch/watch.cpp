#include "watch/watch.hpp"

#include "commands/cluster.hpp"
#include "core/error.hpp"
#include "formats/io/output_log.hpp"
#include "formats/output/wording.hpp"
#include "platform/process.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"
#include "watch/live_page.hpp"
#include "watch/watched_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <thread>

namespace npcsim::cli {
namespace {

bool is_watching = false;
std::atomic<bool> is_watched_run_cancelled = false;

/// The outcome of one run under `--watch`.
struct WatchedRun {
    bool is_done = false;
    std::string error{};
};

WatchedRun run_watched(Subcommand& command, const Arguments& arguments, const WatchedFiles& files) {
    OutputLog::instance().start();
    for (const Path& output : arguments.outputs()) OutputLog::instance().expect(output);
    // A cancelled job keeps the first part of these outputs, which would leave a file behind for every save.
    const bool may_cut_short = !arguments.is_given("--record") && !arguments.is_given("--results");
    is_watched_run_cancelled = false;
    const std::jthread canceller([&](const std::stop_token& run_has_ended) {
        for (; !run_has_ended.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
            if (platform::interrupt_token().is_cancelled() || (may_cut_short && !files.changed().empty()))
                is_watched_run_cancelled = true;
        }
    });
    try {
        command.run();
        return {true};
    } catch (const Cancelled&) {
        if (platform::interrupt_token().is_cancelled()) throw;
        return {};
    } catch (const InputError& problem) {
        return {false, problem.what()};
    }
}

void check_can_watch(const Arguments& arguments) {
    if (arguments.is_given("--resume"))
        throw InputError("--resume goes on with the same inputs, and --watch waits for others. Leave one out.");
    if (is_one_of_many_ranks()) throw InputError("--watch runs in one process. Leave it out, or leave out mpirun.");
}

/// Runs the command, and waits for a save. Returns the saved files, or none after an interruption.
std::vector<Path> run_and_wait(Subcommand& command, const Arguments& arguments, std::optional<LivePage>& page,
                               bool is_first) {
    const WatchedFiles files;
    const WatchedRun run = run_watched(command, arguments, files);
    WatchedFiles::stop_noting();
    // No save can mend a mistake in the command itself.
    if (is_first && !run.error.empty() && files.found_count() == 0) throw InputError(run.error);
    finish_output();
    if (!run.error.empty()) report("error", run.error);
    if (page && run.is_done) page->show(*arguments.page());
    if (page && !run.error.empty()) page->show_notice("This report is out of date. The last run failed:\n" + run.error);

    const bool is_cut_short = !run.is_done && run.error.empty();
    if (!is_cut_short && !arguments.is_given("--quiet"))
        report("watch", fmt::format("waiting for a save ({}). Ctrl-C stops.", counted(files.found_count(), "file")));
    return files.wait_for_save(platform::interrupt_token(), is_cut_short);
}

ExitCode watch(Subcommand& command, const Arguments& arguments) {
    check_can_watch(arguments);
    is_watching = true;
    std::optional<LivePage> page;
    if (arguments.is_given("--open")) page.emplace();
    for (bool is_first = true;; is_first = false) {
        std::vector<std::string> saved;
        for (const Path& path : run_and_wait(command, arguments, page, is_first)) saved.push_back(path.string());
        if (platform::interrupt_token().is_cancelled()) return ExitCode::interrupted;
        const std::string news = fmt::format("{} changed. Running again.",
                                             saved.empty() ? "A file" : fmt::to_string(fmt::join(saved, ", ")));
        if (page) page->show_notice(news);
        if (arguments.is_given("--quiet")) continue;
        print_error_text("\n");
        report("watch", news);
    }
}

/// The system chooses the program that opens a file by the file's extension.
void check_can_open(const Path& page) {
    const std::string extension = lower_case(page.extension().string());
    if (extension != ".html" && extension != ".htm")
        throw InputError(fmt::format("--open cannot show {}. Give the page a name that ends in .html.", page.string()));
}

} // namespace

ExitCode run_command(Subcommand& command, const Arguments& arguments) {
    const bool opens = arguments.is_given("--open");
    std::optional<ScratchFile> unnamed_page;
    if (opens && arguments.page()->empty()) *arguments.page() = unnamed_page.emplace().path("report.html");
    if (opens) check_can_open(*arguments.page());
    if (arguments.is_given("--watch")) return watch(command, arguments);

    const ExitCode code = command.run();
    if (!opens || is_output_muted()) return code;
    // The browser reads the page after this process has ended.
    if (unnamed_page) unnamed_page->keep();
    if (unnamed_page && !arguments.is_given("--quiet")) report("note", "the page is " + arguments.page()->string());
    show_in_browser(*arguments.page());
    return code;
}

CancelToken job_token() { return is_watching ? CancelToken(is_watched_run_cancelled) : platform::interrupt_token(); }

} // namespace npcsim::cli
