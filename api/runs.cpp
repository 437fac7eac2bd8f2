#include "job.hpp"
#include "ops/diff.hpp"
#include "ops/replay.hpp"
#include "ops/run.hpp"

namespace npcsim::api {
namespace {

ops::RunRequest run_request(const RunRequest& request) {
    if (request.scenario.empty() == request.from.empty())
        throw InputError("give either a scenario, or a recording to branch from");
    if (request.at_tick && request.from.empty())
        throw InputError("at_tick is a tick of a recording. Give one as `from`.");
    return {.inputs = inputs_of(request.scenario, request.options),
            .from = request.from,
            .at = {request.at_tick},
            .meter = request.meter,
            .record = request.record,
            .detail = request.record_hashes_only ? Detail::hash : Detail::state,
            .events = request.events,
            .csv = request.csv};
}

std::optional<Divergence> divergence_in(const RunDiff& diff) {
    if (diff.same()) return std::nullopt;
    Divergence found{diff.tick.n};
    for (const npcsim::FieldDifference& one : diff.fields)
        found.fields.push_back({one.scene, public_id(one.id), one.field, to_json(one.a), to_json(one.b)});
    for (const npcsim::SettingDifference& one : diff.settings)
        found.settings.push_back({one.key, to_json(one.a), to_json(one.b)});
    return found;
}

ReplayedRecording public_recording(const ops::ReplayedRecording& one) {
    return {.path = one.path,
            .passed = one.verdict.kind == TestResult::Kind::passed,
            .updated = one.is_updated,
            .ticks = one.ticks.n,
            .hash = one.hash,
            .divergence = divergence_in(one.diff),
            .error = one.verdict.kind == TestResult::Kind::error ? one.verdict.report : "",
            .text = one.verdict.report};
}

} // namespace

RunResult run(const RunRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) { return ops::run(run_request(request), inner); };
    return run_job(context, job, [](const ops::RunResult& done, const Value& json) {
        RunResult result{done.summary.ticks.n, done.summary.hash, public_outcome(done.summary.outcome)};
        for (const auto& [name, value] : done.summary.metrics.object()) result.metrics[name] = number_or_none(value);
        result.expectations = expectations_in(json);
        result.meter = meter_in(json);
        return result;
    });
}

ReplayResult replay(const ReplayRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) {
        if (request.recordings.empty()) throw InputError("name a recording, or a folder of them");
        return ops::replay({request.recordings, request.current, request.update, request.junit}, inner);
    };
    return run_job(context, job, [](const ops::ReplayResult& done, const Value&) {
        ReplayResult result{done.all_passed()};
        for (const ops::ReplayedRecording& one : done.recordings) result.recordings.push_back(public_recording(one));
        return result;
    });
}

DiffResult diff(const DiffRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) { return ops::diff({request.a, request.b}, inner); };
    return run_job(context, job, [](const ops::DiffResult& done, const Value&) {
        return DiffResult{divergence_in(done.diff), done.text};
    });
}

} // namespace npcsim::api
