#include "ops/replay.hpp"

#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/io/output_log.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/diff_report.hpp"
#include "ops/support/outputs.hpp"
#include "replay/recording/provenance.hpp"
#include "replay/verify.hpp"
#include "study/runner/single_run.hpp"

#include <fmt/format.h>
#include <mutex>

namespace npcsim::ops {
namespace {

/// Lists the named files, and the recordings under each named folder in order of their paths. No file is listed twice.
std::vector<Path> recordings_in(const std::vector<Path>& names) {
    std::vector<Path> paths;
    std::set<Path> seen;
    for (const Path& name : names) {
        std::vector<Path> found;
        if (!std::filesystem::is_directory(name)) found.emplace_back(name);
        else {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(name)) {
                if (entry.path().extension() == ".npcr") found.push_back(entry.path());
            }
        }
        if (found.empty()) throw InputError(fmt::format("{}: the folder has no .npcr file", name.string()));
        std::sort(found.begin(), found.end());
        std::copy_if(found.begin(), found.end(), std::back_inserter(paths),
                     [&](const Path& path) { return seen.insert(platform::real_path(path)).second; });
    }
    return paths;
}

/// The recordings, and the files that `--current` reads for them.
std::vector<Path> with_current_inputs(const std::vector<Path>& recordings) {
    std::vector<Path> files = recordings;
    Diagnostics left_to_the_replay;
    for (const Path& path : recordings) {
        left_to_the_replay.attempt([&] {
            Recording recording(path);
            Inputs inputs = inputs_from(recording.source(), path);
            if (inputs.scenario.empty() && !inputs.bare) inputs.base = &recording.history().present;
            files.push_back(inputs.scenario);
            files.insert(files.end(), inputs.tunings.begin(), inputs.tunings.end());
            Diagnostics diagnostics;
            const std::vector<Path> read = load(inputs, diagnostics).files;
            files.insert(files.end(), read.begin(), read.end());
        });
    }
    return files;
}

History current_history(Recording& recording) {
    Inputs inputs = inputs_from(recording.source(), recording.path());
    std::vector<Epoch> earlier;
    if (inputs.scenario.empty() && !inputs.bare) {
        earlier = recording.history().earlier;
        inputs.base = &recording.history().at(earlier.empty() ? Tick{} : earlier.back().until);
    }
    Diagnostics ignored_diagnostics;
    try {
        History history{load(inputs, ignored_diagnostics).scenario, std::move(earlier)};
        if (!history.earlier.empty()) check_branch(*history.earlier.back().scenario.content, *history.present.content);
        return history;
    } catch (const InputError& problem) {
        throw InputError(recording.path().string() + ": its current inputs do not load:\n" + problem.what());
    }
}

/// Records the run again and diffs the two recordings, so that the report is the same as that of `diff`.
void record_anew(Recording& recording, const History& history, const WorldOptions& world, const ScratchFile& scratch,
                 ReplayedRecording& result) {
    Recorder recorder(scratch.path(), history, recording.detail(),
                      without_absolute_paths(recording.source(), recording.path()));
    const RunOptions options{
        .schedule = world.schedule, .for_each = world.for_each, .recorder = &recorder, .cancel = world.cancel};
    result.new_ticks = run_once(history, options).ticks;
    recorder.commit();
    Recording fresh(scratch.path(), world.cancel);
    result.diff = diff_recordings(recording, fresh);
}

/// If the run has to be recorded again, the new recording is left in `scratch`.
void check_recording(const ReplayRequest& request, const WorldOptions& world, std::optional<ScratchFile>& scratch,
                     ReplayedRecording& result) {
    Recording recording(result.path, world.cancel);
    result.ticks = result.new_ticks = recording.last_tick();
    result.hash = result.ticks ? recording.hash_at(result.ticks) : 0;
    result.rules_revision = recording.rules_revision();
    result.tick_ms = recording.tick_ms();
    result.is_cut = recording.is_cut();

    const std::optional<History> current = request.current ? std::optional(current_history(recording)) : std::nullopt;
    const History& history = current ? *current : recording.history();
    if (current)
        result.diff.settings = differences(spelled_out(recording.settings()), current->present.settings.to_tree());
    const bool is_stale = result.is_cut || !result.diff.settings.empty();
    if (!first_mismatch(recording, history, world) && !(request.update && is_stale)) return;
    if (request.update) OutputLog::instance().expect(result.path);
    record_anew(recording, history, world, scratch.emplace(), result);
}

// The recording is closed before it is updated, since Windows replaces no file that is open.
void replay_one(const ReplayRequest& request, const WorldOptions& world, ReplayedRecording& result) {
    std::optional<ScratchFile> scratch;
    check_recording(request, world, scratch, result);
    if (!scratch || !request.update) return;
    copy_file_safely(scratch->path(), result.path, world.cancel);
    result.is_updated = true;
}

std::string replay_headline(const ReplayedRecording& result, bool current) {
    const RunDiff& diff = result.diff;
    const std::string other = current ? "today's files" : "this build";
    if (diff.same())
        return result.is_updated
                   ? "updated; every hash is as it was"
                   : fmt::format("verified, {}, hash {}", counted(result.ticks.n, "tick"), format_hash(result.hash));
    const std::string verb = result.is_updated ? "updated; it differed" : "differs";
    if (diff.only_length_differs)
        return fmt::format("{} from {} in length: {}, not {}", verb, other, counted(result.ticks.n, "tick"),
                           grouped(result.new_ticks.n));
    return fmt::format("{} from {} at {}", verb, other, tick_text(diff.tick, result.tick_ms));
}

TestResult verdict_on(const ReplayedRecording& result, bool current) {
    const std::string name = result.path.string();
    if (!result.error.empty()) return {name, TestResult::Kind::error, result.error};
    const std::string cut = fmt::format("{}: the recording is cut: its run did not finish.", name);
    const bool stays_cut = result.is_cut && !result.is_updated;
    if (stays_cut && result.diff.same())
        return {name, TestResult::Kind::error,
                fmt::format("{} It verifies up to tick {}. Record it again.", cut, result.ticks.n)};
    std::string text =
        fmt::format("{}: {}\n{}", name, replay_headline(result, current),
                    diff_text(result.diff, {"Recorded", current ? "Today" : "This build"}, result.tick_ms));
    if (!result.diff.same() && result.rules_revision != rules_revision)
        text += fmt::format("\nIt was recorded under rules revision {}, and this build has revision {}.\n",
                            result.rules_revision, rules_revision);
    if (stays_cut) return {name, TestResult::Kind::error, cut + '\n' + text};
    return {name, result.diff.same() || result.is_updated ? TestResult::Kind::passed : TestResult::Kind::failure, text};
}

Value recording_tree(const ReplayedRecording& result) {
    Value tree = Value::Object{{"file", result.verdict.name}};
    if (result.error.empty()) {
        tree.add("ticks", result.ticks.n)
            .add("hash", format_hash(result.hash))
            .add("rules_revision", result.rules_revision);
        tree.add("cut", result.is_cut).add("updated", result.is_updated);
    }
    if (result.verdict.kind == TestResult::Kind::error)
        return tree.add("same", false).add("error", result.verdict.report);
    add_diff_members(tree, result.diff);
    return tree;
}

} // namespace

std::int64_t ReplayResult::count(TestResult::Kind kind) const {
    return std::ranges::count_if(recordings, [&](const ReplayedRecording& one) { return one.verdict.kind == kind; });
}

ReplayResult replay(const ReplayRequest& request, const Context& context) {
    const std::vector<Path> paths = recordings_in(request.recordings);
    // Finding the current inputs costs a load, and only a file that exists can be one of them.
    const bool may_be_an_input = request.current && !request.junit.empty() && Destination(request.junit).file_id();
    check_before_work({request.junit}, may_be_an_input ? with_current_inputs(paths) : paths);

    const WorldOptions world = context.world_options();
    ReplayResult result{std::vector<ReplayedRecording>(paths.size())};
    std::mutex progress_lock;
    std::int64_t done = 0;
    for_each_index(world.for_each, paths.size(), [&](std::size_t i) {
        context.cancel.throw_if_cancelled();
        ReplayedRecording& one = result.recordings[i];
        one.path = paths[i];
        try {
            replay_one(request, world, one);
        } catch (const InputError& problem) {
            one.error = problem.what();
        }
        one.verdict = verdict_on(one, request.current);
        const std::scoped_lock lock(progress_lock);
        if (context.progress) context.progress(++done, std::ssize(paths));
    });

    if (request.junit.empty()) return result;
    std::vector<TestResult> verdicts;
    verdicts.reserve(paths.size());
    for (const ReplayedRecording& one : result.recordings) verdicts.push_back(one.verdict);
    write_files({{request.junit, to_junit("npcsim replay", verdicts)}}, context.cancel);
    return result;
}

Value json_of(const ReplayResult& result) {
    Value::List trees;
    for (const ReplayedRecording& one : result.recordings) trees.push_back(recording_tree(one));
    return Value::Object{{"same", result.all_passed()}, {"recordings", trees}};
}

} // namespace npcsim::ops
