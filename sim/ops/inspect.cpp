#include "ops/inspect.hpp"

#include "core/error.hpp"
#include "ops/reports/diff_report.hpp"

#include <fmt/format.h>

namespace npcsim::ops {

Value overview(const Path& path, const Context& context) {
    const Recording recording(path, context.cancel);
    if (recording.is_cut()) context.warn(cut_notice(recording));
    const Value result = recording.result();
    const std::vector<std::string>& scenes = recording.schema().scenes;
    Value::List branches;
    for (const Tick tick : recording.branch_ticks()) branches.emplace_back(tick.n);
    return Value::Object{{"name", recording.settings()["name"]},
                         {"seed", recording.settings()["seed"]},
                         {"ticks", recording.last_tick().n},
                         {"tick_ms", recording.tick_ms()},
                         {"hash", result["hash"]},
                         {"cut", recording.is_cut()},
                         {"detail", word(recording.detail())},
                         {"format", recording_format},
                         {"rules_revision", recording.rules_revision()},
                         {"bytes", std::filesystem::file_size(recording.path())},
                         {"snapshots", recording.snapshot_ticks().size()},
                         {"scenes", Value::List(scenes.begin(), scenes.end())},
                         {"branches", branches},
                         {"source", recording.source()},
                         {"metrics", result["metrics"]},
                         {"settings", recording.settings()}};
}

InspectResult inspect(const InspectRequest& request, const Context& context) {
    Recording recording(request.recording, context.cancel);
    if (recording.is_cut()) context.warn(cut_notice(recording));
    const Tick tick = request.at.in(recording);
    const std::string path = request.recording.string();
    const std::vector<std::string>& scenes = recording.schema().scenes;
    if (!request.scene.empty() && std::ranges::count(scenes, request.scene) == 0)
        throw InputError(
            fmt::format("{}: unknown scene '{}'. {}", path, request.scene, suggestion(request.scene, scenes)));
    const std::optional<StateTable> state = recording.find_state(tick);
    if (!state)
        throw InputError(fmt::format(
            "{}: it holds only hashes, and this build does not reproduce tick {}. Record it with --detail state.", path,
            tick.n));
    StateView view = state->view(request.scene, request.id ? std::optional(actor_id(*request.id)) : std::nullopt);
    if (request.id && view.actors.empty())
        throw InputError(
            fmt::format("{}: there is no actor {} at tick {}. Without --id, it lists all.", path, *request.id, tick.n));
    return {tick, recording.tick_ms(), recording.hash_at(tick), std::move(view)};
}

Value json_of(const InspectResult& result) {
    return Value::Object{{"tick", result.tick.n},
                         {"hash", format_hash(result.hash)},
                         {"actors", result.state.actors},
                         {"items", result.state.items},
                         {"scenes", result.state.scenes}};
}

} // namespace npcsim::ops
