#include "ops/replay.hpp"

#include "core/error.hpp"
#include "replay/recording/provenance.hpp"
#include "replay/verify.hpp"
#include "study/runner/single_run.hpp"

namespace npcsim {
namespace {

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

// A second recording makes the report the same as that of `diff`.
void record_anew(Recording& recording, const History& history, const ReplayOptions& options, ReplayResult& result) {
    const ScratchFile scratch;
    Recorder recorder(scratch.path(), history, recording.detail(), recording.source());
    result.new_ticks = run_once(history, {options.world.schedule, options.world.for_each, false, &recorder}).ticks;
    recorder.commit();
    Recording fresh(scratch.path());
    result.diff = diff(recording, fresh);
    if (!options.update) return;
    copy_file_safely(scratch.path(), recording.path());
    result.is_updated = true;
}

void check(const ReplayOptions& options, ReplayResult& result) {
    Recording recording(result.path);
    result.ticks = result.new_ticks = recording.last_tick();
    result.hash = result.ticks ? recording.hash_at(result.ticks) : 0;
    result.rules_revision = recording.rules_revision();
    result.tick_ms = recording.tick_ms();
    result.is_cut = recording.is_cut();

    const std::optional<History> current = options.current ? std::optional(current_history(recording)) : std::nullopt;
    const History& history = current ? *current : recording.history();
    if (current)
        result.diff.settings = differences(spelled_out(recording.settings()), current->present.settings.to_tree());
    const bool is_stale = result.is_cut || !result.diff.settings.empty();
    if (first_mismatch(recording, history, options.world) || (options.update && is_stale))
        record_anew(recording, history, options, result);
}

} // namespace

ReplayResult replay_recording(const Path& path, const ReplayOptions& options) {
    ReplayResult result;
    result.path = path;
    try {
        check(options, result);
    } catch (const InputError& problem) {
        result.error = problem.what();
    }
    return result;
}

} // namespace npcsim
