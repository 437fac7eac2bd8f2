#include "replay/explain/explain.hpp"

#include "replay/explain/decision_reasons.hpp"
#include "replay/explain/event_view.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// An actor between two ticks.
struct ActorSnapshot {
    Actor actor;
    const Role* role = nullptr; // null if the actor is in no scene
    Value::List hate;
};

ActorSnapshot snapshot_of(const World& world, ActorId id) {
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        const Scene& scene = world.scene(index);
        const ActorHandle handle = scene.find(id);
        if (handle == no_actor) continue;
        ActorSnapshot found{scene.actor(handle), scene.actor(handle).role, {}};
        if (found.role->is_player()) return found;
        std::vector<HateEntry> entries(scene.combat_lists(handle).hate.begin(), scene.combat_lists(handle).hate.end());
        std::sort(entries.begin(), entries.end(), [](const HateEntry& a, const HateEntry& b) {
            return std::pair(-a.hate, a.order) < std::pair(-b.hate, b.order);
        });
        for (const HateEntry& entry : entries)
            found.hate.emplace_back(Value::Object{{"id", number_of(entry.key)}, {"hate", entry.hate}});
        return found;
    }
    return {};
}

class Explainer {
public:
    Explainer(Recording& recording, ActorId id, Tick in_full, const std::function<void(const ExplainedTick&)>& report)
        : recording_(recording), id_(id), in_full_(in_full), report_(report) {}

    /// Returns the first tick that this build does not reproduce, or the tick after `last`.
    Tick explain_by_simulating(Tick first, Tick last) {
        std::optional<Playback> playback = recording_.try_to_simulate_to(Tick{first.n - 1}, Tracking::hashes);
        if (!playback) return first;
        const StateSchema schema = recording_.history().schema();
        Tracers tracers{{id_, {}}};
        playback->set_tracers(&tracers);
        for (Tick tick = first; tick <= last; tick = tick + one_tick) {
            playback->enter_next_epoch();
            const ActorSnapshot before = snapshot_of(playback->world(), id_);
            playback->advance_towards(tick);
            const World& world = playback->world();
            if (world.now() != tick || world.hashes().back() != recording_.hash_at(tick)) return tick;
            ExplainedTick explained{tick, {}, events_of(world, schema), std::exchange(tracers[id_].facts, {}), {}};
            put_in_words(explained, before, snapshot_of(world, id_));
        }
        return last + one_tick;
    }

    void explain_from_recorded_events(Tick first, Tick last) {
        std::map<Tick, ExplainedTick> explained_ticks;
        const std::vector<FieldInfo>& fields = recording_.schema().event.fields;
        recording_.each_event(first, last, [&](std::size_t, const StoredEvent& event) {
            const auto names_the_actor = [&](const FieldInfo& field) {
                return field.kind == FieldKind::actor && event.values[field.tag] == encode_field(id_);
            };
            if (event.id != id_ && std::none_of(fields.begin(), fields.end(), names_the_actor)) return;
            Value shown = show_event(event, recording_.schema());
            if (!is_worth_showing(shown, event.tick)) return;
            ExplainedTick& explained = explained_ticks[event.tick];
            explained.tick = event.tick;
            explained.lines.push_back(event_text(shown, id_) +
                                      (shown["reason"].is_null() ? "" : ": " + shown["reason"].text()));
            explained.events.push_back(std::move(shown));
        });
        for (const auto& [tick, explained] : explained_ticks) report_(explained);
    }

    std::string role;

private:
    [[nodiscard]] bool is_worth_showing(const Value& event, Tick tick) const {
        return !is_meter_note(event) && (tick == in_full_ || !(event["event"] == Value("move")));
    }

    [[nodiscard]] std::vector<Value> events_of(const World& world, const StateSchema& schema) const {
        std::vector<Value> events;
        for (std::size_t scene = 0; scene < world.scene_count(); ++scene) {
            for (const Event& event : world.scene(scene).events) {
                if (event.id != id_ && event.other != id_) continue;
                if (Value shown = show_event(event, schema); is_worth_showing(shown, world.now()))
                    events.push_back(std::move(shown));
            }
        }
        return events;
    }

    void put_in_words(ExplainedTick& explained, const ActorSnapshot& before, const ActorSnapshot& after) {
        const Role* current_role = after.role != nullptr ? after.role : before.role;
        if (current_role == nullptr) return;
        role = current_role->definition->key;
        const DecisionReasons reasons{recording_.history().at(explained.tick).settings, *current_role, before.actor,
                                      after.actor, explained.facts};
        const auto has_fact = [&](Fact::Kind kind) {
            return std::any_of(explained.facts.begin(), explained.facts.end(),
                               [&](const Fact& fact) { return fact.kind == kind; });
        };
        if (has_fact(Fact::Kind::choice) || explained.tick == in_full_)
            explained.lines = lines_of(explained.facts, {Fact::Kind::passed_over, Fact::Kind::choice});
        bool has_decided = false;
        for (const Value& event : explained.events) {
            const std::string why = reasons.of(event, explained.events);
            explained.lines.push_back(event_text(event, id_) + (why.empty() ? "" : ": " + why));
            has_decided = has_decided || event["event"] == Value("state");
        }
        // A player's change of state and an actor's change of target emit no event, so the snapshots show them.
        if (current_role->is_player() && before.role != nullptr && after.actor.alive() &&
            after.actor.state != before.actor.state)
            explained.lines.insert(explained.lines.begin(),
                                   fmt::format("{} → {}", word(before.actor.state), word(after.actor.state)));
        if (after.actor.target != before.actor.target && after.actor.target != ActorId::none) {
            explained.lines.insert(explained.lines.begin(), reasons.of_target());
            has_decided = true;
        }
        if (has_decided || explained.tick == in_full_) explained.hate = before.hate;
        if (!explained.lines.empty() || explained.tick == in_full_) report_(explained);
    }

    Recording& recording_;
    ActorId id_;
    Tick in_full_;
    const std::function<void(const ExplainedTick&)>& report_;
};

} // namespace

Explanation explain_actor(Recording& recording, ActorId id, Tick first, Tick last, Tick in_full,
                          const std::function<void(const ExplainedTick&)>& report) {
    Explainer explainer(recording, id, in_full, report);
    const Tick unexplained = explainer.explain_by_simulating(first, last);
    if (unexplained > last) return {explainer.role, {}};
    explainer.explain_from_recorded_events(unexplained, last);
    return {explainer.role, unexplained};
}

} // namespace npcsim
