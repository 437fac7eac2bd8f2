#include "ai/npc/budget.hpp"

#include "ai/npc/machine.hpp"
#include "ai/upkeep.hpp"
#include "rules/hate/hate.hpp"

#include <utility>

namespace npcsim {
namespace {

template <class Entry> bool same_entries(const KeyedList<Entry>& a, const KeyedList<Entry>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Entry& x, const Entry& y) { return x.key == y.key && same_fields(x, y); });
}

/// A saved copy of everything that one actor's decision can write.
class Checkpoint {
public:
    Checkpoint(Scene& scene, ActorHandle handle)
        : actor_(scene.actor(handle)), scene_(scene), handle_(handle), cold_state_(scene.cold_state(handle)),
          combat_lists_(static_cast<const CombatListState&>(scene.combat_lists(handle))),
          optional_state_(scene.optional_state(handle)) {
        std::size_t next = 0;
        each_queue([&](const auto& queue) { sizes_.at(next++) = queue.size(); });
    }

    /// Returns whether there was anything to undo.
    bool undo() {
        bool changed =
            !same_fields(actor_, scene_.actor(handle_)) || !same_fields(cold_state_, scene_.cold_state(handle_));
        CombatListState::each_list([&](auto list) {
            changed = changed || !same_entries(combat_lists_.*list, scene_.combat_lists(handle_).*list);
        });
        OptionalState::each_record([&](auto record) {
            changed = changed || !same_fields(optional_state_.*record, scene_.optional_state(handle_).*record);
        });
        OptionalState::each_list([&](auto list) {
            changed = changed || !same_entries(optional_state_.*list, scene_.optional_state(handle_).*list);
        });
        std::size_t next = 0;
        each_queue([&](auto& queue) {
            changed = changed || queue.size() != sizes_.at(next);
            queue.resize(sizes_.at(next++));
        });
        if (!changed) return false;

        assign_fields(scene_.edit_self(handle_), values_of(actor_));
        scene_.edit_cold_state(handle_) = cold_state_;
        restore_combat_lists(scene_, handle_, combat_lists_);
        if (scene_.actor(handle_).optional_state != 0) scene_.edit_optional_state(handle_) = optional_state_;
        return true;
    }

private:
    void each_queue(auto&& visit) {
        scene_.intents.each_decided(visit);
        visit(scene_.walks.steps);
        visit(scene_.events);
        visit(scene_.script_calls);
    }

    Actor actor_;
    Scene& scene_;
    ActorHandle handle_;
    ColdState cold_state_;
    CombatListState combat_lists_;
    OptionalState optional_state_;
    std::array<std::size_t, 16> sizes_{};
};

bool would_take_effect(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.role->is_player() || !actor.alive() || actor.state == State::area || !is_free_to_decide(scene, handle))
        return false;
    Checkpoint checkpoint(scene, handle);
    Tracers* const tracers = std::exchange(scene.tracers, nullptr);
    const EventSink* const sink = std::exchange(scene.event_sink, nullptr);
    Turn turn(scene, handle);
    run_machine(turn);
    scene.event_sink = sink;
    scene.tracers = tracers;
    return checkpoint.undo();
}

} // namespace

void ration_decisions(Scene& scene, std::span<const ActorHandle> visits, std::size_t budget) {
    std::vector<std::pair<Tick, ActorHandle>> queue;
    for (const ActorHandle handle : visits) {
        const Tick deferred = scene.optional_state(handle).ai_memory.deferred;
        if (would_take_effect(scene, handle)) queue.emplace_back(deferred ? deferred : scene.now, handle);
        else if (deferred) scene.edit_optional_state(handle).ai_memory.deferred = {};
    }
    std::stable_sort(queue.begin(), queue.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t place = 0; place < queue.size(); ++place) {
        const auto [since, handle] = queue[place];
        if (place >= budget) {
            scene.edit_optional_state(handle).ai_memory.deferred = since;
        } else if (since < scene.now) {
            scene.edit_optional_state(handle).ai_memory.deferred = {};
            scene.emit(scene.actor(handle), {.kind = EventKind::delay, .amount = (scene.now - since).n});
        }
    }
}

} // namespace npcsim
