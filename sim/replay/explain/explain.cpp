#include "replay/explain/explain.hpp"

#include "replay/explain/decision_reasons.hpp"
#include "replay/explain/event_view.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// An actor between two ticks.
struct ActorSnapshot {
    Actor actor;
    const Role* role = nullptr; // null: it is nowhere
    Value::List hate;
};

ActorSnapshot sight(const World& world, ActorId id) {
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
    Explainer(Recording& recording, ActorId id, Tick in_full, const std::function<void(const ExplainedTick&)>& tell)
        : recording_(recording), id_(id), in_full_(in_full), tell_(tell) {}

    /// Returns the first tick that it could not tell.
    Tick tell_by_simulating(Tick first, Tick last) {
        std::optional<Playback> playback = recording_.try_to_simulate_to(Tick{first.n - 1}, Tracking::hashes);
        if (!playback) return first;
        const StateSchema schema = recording_.history().schema();
        Tracers tracers{{id_, {}}};
        playback->set_tracers(&tracers);
        for (Tick tick = first; tick <= last; tick = tick + one_tick) {
            playback->enter_next_epoch();
            const ActorSnapshot before = sight(playback->world(), id_);
            playback->advance_towards(tick);
            const World& world = playback->world();
            if (world.now() != tick || world.hashes().back() != recording_.hash_at(tick)) return tick;
            ExplainedTick moment{tick, {}, events_of(world, schema), std::exchange(tracers[id_].facts, {}), {}};
            put_in_words(moment, before, sight(world, id_));
        }
        return last + one_tick;
    }

    void tell_from_the_log(Tick first, Tick last) {
        std::map<Tick, ExplainedTick> moments;
        const std::vector<FieldInfo>& fields = recording_.schema().event.fields;
        recording_.each_event(first, last, [&](std::size_t, const StoredEvent& event) {
            const auto names_it = [&](const FieldInfo& field) {
                return field.kind == FieldKind::actor && event.values[field.tag] == encode_field(id_);
            };
            if (event.id != id_ && std::none_of(fields.begin(), fields.end(), names_it)) return;
            Value shown = show_event(event, recording_.schema());
            if (!is_worth_telling(shown, event.tick)) return;
            ExplainedTick& moment = moments[event.tick];
            moment.tick = event.tick;
            moment.lines.push_back(event_text(shown, id_) +
                                   (shown["reason"].is_null() ? "" : ": " + shown["reason"].text()));
            moment.events.push_back(std::move(shown));
        });
        for (const auto& [tick, moment] : moments) tell_(moment);
    }

    std::string role;

private:
    [[nodiscard]] bool is_worth_telling(const Value& event, Tick tick) const {
        return tick == in_full_ || !(event["event"] == Value("move"));
    }

    [[nodiscard]] std::vector<Value> events_of(const World& world, const StateSchema& schema) const {
        std::vector<Value> events;
        for (std::size_t scene = 0; scene < world.scene_count(); ++scene) {
            for (const Event& event : world.scene(scene).events) {
                if (event.id != id_ && event.other != id_) continue;
                if (Value shown = show_event(event, schema); is_worth_telling(shown, world.now()))
                    events.push_back(std::move(shown));
            }
        }
        return events;
    }

    void put_in_words(ExplainedTick& moment, const ActorSnapshot& before, const ActorSnapshot& after) {
        const Role* its_role = after.role != nullptr ? after.role : before.role;
        if (its_role == nullptr) return;
        role = its_role->definition->key;
        const DecisionReasons reasons{recording_.history().at(moment.tick).settings, *its_role, before.actor,
                                      after.actor, moment.facts};
        bool has_decided = false;
        for (const Value& event : moment.events) {
            const std::string why = reasons.of(event, moment.events);
            moment.lines.push_back(event_text(event, id_) + (why.empty() ? "" : ": " + why));
            has_decided = has_decided || event["event"] == Value("state");
        }
        // These two make no event.
        if (its_role->is_player() && before.role != nullptr && after.actor.alive() &&
            after.actor.state != before.actor.state)
            moment.lines.insert(moment.lines.begin(),
                                fmt::format("{} → {}", word(before.actor.state), word(after.actor.state)));
        if (after.actor.target != before.actor.target && after.actor.target != ActorId::none) {
            moment.lines.insert(moment.lines.begin(), reasons.of_target());
            has_decided = true;
        }
        if (has_decided || moment.tick == in_full_) moment.hate = before.hate;
        if (!moment.lines.empty() || moment.tick == in_full_) tell_(moment);
    }

    Recording& recording_;
    ActorId id_;
    Tick in_full_;
    const std::function<void(const ExplainedTick&)>& tell_;
};

} // namespace

Explanation explain_actor(Recording& recording, ActorId id, Tick first, Tick last, Tick in_full,
                          const std::function<void(const ExplainedTick&)>& tell) {
    Explainer explainer(recording, id, in_full, tell);
    const Tick untold = explainer.tell_by_simulating(first, last);
    if (untold > last) return {explainer.role, {}};
    explainer.tell_from_the_log(untold, last);
    return {explainer.role, untold};
}

} // namespace npcsim
