#include "ops/explain.hpp"

#include "core/error.hpp"
#include "ops/reports/diff_report.hpp"

#include <fmt/format.h>

namespace npcsim::ops {

ExplainResult explain(const ExplainRequest& request, const Context& context) {
    constexpr Millis lead_up{10'000};
    Recording recording(request.recording, context.cancel);
    if (recording.is_cut()) context.warn(cut_notice(recording));
    const Tick last = request.at.in(recording);
    ExplainResult result{request.id, "", recording.tick_ms(), request.at.is_given() ? last : Tick{}, {}};
    const std::uint32_t lead_ticks = timer_ticks(lead_up, Millis{recording.tick_ms()}).n;
    const Tick first{result.in_full.n > lead_ticks ? last.n - lead_ticks : 1};

    bool has_ticks = false;
    const Explanation explanation =
        explain_actor(recording, actor_id(request.id), first, last, result.in_full, [&](const ExplainedTick& tick) {
            has_ticks = true;
            if (request.stream) request.stream(result, tick);
            else result.ticks.push_back(tick);
        });
    const std::string path = request.recording.string();
    if (explanation.unexplained_from) {
        const std::string problem =
            fmt::format("{}: this build does not reproduce it from tick {} on", path, explanation.unexplained_from.n);
        if (recording.detail() == Detail::hash)
            throw InputError(problem + ", and it holds only hashes. Record it with --detail state.");
        context.warn(problem + ", so from there the story has only the recorded events, without their numbers");
    }
    if (!has_ticks && explanation.role.empty())
        throw InputError(fmt::format("{}: there is no actor {} in ticks {} to {}", path, request.id, first.n, last.n));
    result.role = explanation.role;
    return result;
}

Value json_of(const ExplainResult& result) {
    Value::List moments;
    for (const ExplainedTick& tick : result.ticks) {
        moments.emplace_back(Value::Object{{"tick", tick.tick.n},
                                           {"text", Value::List(tick.lines.begin(), tick.lines.end())},
                                           {"events", tick.events},
                                           {"hate", tick.hate},
                                           {"numbers", facts_tree(tick.facts, Fact::Kind::number)},
                                           {"dice", facts_tree(tick.facts, Fact::Kind::die)},
                                           {"formulas", formulas_tree(tick.facts)}});
    }
    return Value::Object{{"id", result.id}, {"role", result.role}, {"moments", moments}};
}

} // namespace npcsim::ops
