#include "replay/explain/diff.hpp"

#include "replay/explain/event_view.hpp"

#include <fmt/format.h>

#include <future>

namespace npcsim {
namespace {

constexpr std::size_t max_traced = 64;

/// The two recordings share nothing, so each gets a thread.
void on_both_sides(const std::function<void(std::size_t side)>& work) {
    std::future<void> second = std::async(std::launch::async, work, 1);
    work(0);
    second.get();
}

/// What one recording says about the tick in which it diverges from the other.
class DiffSide {
public:
    DiffSide(Recording& recording, Tick tick) : recording_(recording), tick_(tick) {}

    /// The state after that tick: from the recorded changes if there are any, and otherwise by simulating again.
    std::optional<StateTable> state() { return recording_.find_state(tick_); }

    /// Simulates the tick again to collect the facts behind the differing actors' decisions, and gathers the tick's
    /// events.
    void trace(const std::vector<FieldDifference>& fields) {
        for (std::size_t i = 0; i < fields.size() && tracers_.size() < max_traced; ++i) tracers_[fields[i].id];
        std::optional<Playback> playback = recording_.try_to_simulate_to(Tick{tick_.n - 1});
        if (playback) {
            playback->set_tracers(&tracers_);
            playback->advance_towards(tick_);
        }
        is_reproduced_ = playback && playback->world().hash() == recording_.hash_at(tick_);
        if (!is_reproduced_) tracers_.clear();
        if (recording_.detail() == Detail::state) {
            recording_.each_event(tick_, tick_, [&](std::size_t, const StoredEvent& event) {
                events_.push_back(show_event(event, recording_.schema()));
            });
            return;
        }
        const StateSchema schema = recording_.history().schema();
        for (std::size_t scene = 0; is_reproduced_ && scene < playback->world().scene_count(); ++scene) {
            for (const Event& event : playback->world().scene(scene).events)
                events_.push_back(show_event(event, schema));
        }
    }

    /// Calls `visit(id, key)` for each setting that a traced actor read. A dice roll counts as reading the seed.
    void each_setting_read(auto&& visit) const {
        for (const auto& [id, tracer] : tracers_) {
            for (const Fact& fact : tracer.facts) {
                if (fact.kind == Fact::Kind::setting || fact.kind == Fact::Kind::die)
                    visit(id, fact.kind == Fact::Kind::die ? "seed" : fact.name);
            }
        }
    }

    [[nodiscard]] ActorTrace actor_trace(ActorId id) const {
        ActorTrace found{{}, tracers_.contains(id) ? tracers_.at(id).facts : std::vector<Fact>{}, is_reproduced_};
        std::copy_if(events_.begin(), events_.end(), std::back_inserter(found.events),
                     [&](const Value& event) { return concerns(event, id); });
        return found;
    }

private:
    Recording& recording_;
    Tick tick_;
    Tracers tracers_;
    std::vector<Value> events_;
    bool is_reproduced_ = false;
};

void find_cause(std::array<DiffSide, 2>& sides, RunDiff& result) {
    std::set<std::string_view> changed;
    for (const SettingDifference& setting : result.settings) changed.insert(setting.key);
    on_both_sides([&](std::size_t side) { sides[side].trace(result.fields); });
    for (const DiffSide& side : sides) {
        side.each_setting_read([&](ActorId id, const std::string& key) {
            result.settings_read.insert(key);
            if (changed.contains(key)) result.traced_actor = std::min(result.traced_actor, id);
        });
    }
    if (result.traced_actor == ActorId::none) result.traced_actor = result.fields.front().id;
    result.actor_traces = {sides[0].actor_trace(result.traced_actor), sides[1].actor_trace(result.traced_actor)};
}

Drift drift_at(Tick tick, const StateTable& a, const StateTable& b) {
    const std::vector<FieldDifference> fields = differences(a, b);
    std::set<ActorId> actors = a.actors();
    actors.merge(b.actors());
    std::set<ActorId> differing;
    for (const FieldDifference& field : fields) {
        if (actors.contains(field.id)) differing.insert(field.id);
    }
    return {tick, actors.size(), differing.size(), fields.size()};
}

/// The ticks at which to measure the drift. If both recordings have every tick's state, the first samples come soon
/// after the divergence. The others are ever rarer snapshots, which cost little to read.
std::set<Tick> ticks_to_sample(const Recording& a, const Recording& b, Tick divergence) {
    const Tick end = std::min(a.last_tick(), b.last_tick());
    std::set<Tick> ticks;
    if (a.detail() == Detail::state && b.detail() == Detail::state)
        ticks = {std::min(divergence + Ticks{20}, end), std::min(divergence + Ticks{200}, end), end};
    std::vector<Tick> shared;
    const std::vector<Tick> of_a = a.snapshot_ticks();
    const std::vector<Tick> of_b = b.snapshot_ticks();
    std::set_intersection(std::upper_bound(of_a.begin(), of_a.end(), divergence), of_a.end(), of_b.begin(), of_b.end(),
                          std::back_inserter(shared));
    for (std::size_t count = 1; count <= shared.size(); count *= 2) ticks.insert(shared[count - 1]);
    if (!shared.empty()) ticks.insert(shared.back());
    ticks.erase(divergence);
    return ticks;
}

void trace_divergence(Recording& a, Recording& b, RunDiff& result) {
    std::array sides{DiffSide(a, result.tick), DiffSide(b, result.tick)};
    std::array<std::optional<StateTable>, 2> states;
    on_both_sides([&](std::size_t side) { states[side] = sides[side].state(); });
    const auto& [state_a, state_b] = states;
    if (state_a && state_b) {
        result.fields = differences(*state_a, *state_b);
        result.spread.push_back(drift_at(result.tick, *state_a, *state_b));
    } else {
        result.limitation = fmt::format("{} holds only hashes, and this build does not reproduce them, so no field can "
                                        "be named. Record with --detail state to get one.",
                                        (state_a ? b : a).path().string());
    }
    if (!result.fields.empty()) find_cause(sides, result);
    Tick reached = result.tick;
    for (const Tick tick : ticks_to_sample(a, b, result.tick)) {
        on_both_sides([&](std::size_t side) { (side == 0 ? a : b).bring_forward(states[side], reached, tick); });
        result.spread.push_back(drift_at(reached = tick, *state_a, *state_b));
    }
}

/// The result keeps the order of the metrics, which puts the whole world's metrics first.
std::vector<SettingDifference> differing_metrics(const Value& a, const Value& b) {
    std::vector<SettingDifference> found;
    if (!a.is<Value::Object>() || !b.is<Value::Object>()) return found;
    std::map<std::string_view, const Value*> of_b;
    for (const auto& [name, value] : b.object()) of_b.emplace(name, &value);
    for (const auto& [name, value] : a.object()) {
        if (of_b.contains(name) && !(value == *of_b.at(name))) found.push_back({name, value, *of_b.at(name)});
    }
    return found;
}

} // namespace

RunDiff diff_recordings(Recording& a, Recording& b) {
    RunDiff result;
    if (!(a.settings() == b.settings()))
        result.settings = differences(spelled_out(a.settings()), spelled_out(b.settings()));
    const Tick shared_end = std::min(a.last_tick(), b.last_tick());
    Tick tick{1};
    while (tick <= shared_end && a.hash_at(tick) == b.hash_at(tick)) tick = tick + one_tick;
    if (tick > shared_end && a.last_tick() == b.last_tick()) return result;

    result.tick = tick;
    result.only_length_differs = tick > shared_end;
    if (result.only_length_differs) result.settings_read = {"duration"};
    else trace_divergence(a, b, result);
    result.metrics = differing_metrics(a.result()["metrics"], b.result()["metrics"]);
    return result;
}

} // namespace npcsim
