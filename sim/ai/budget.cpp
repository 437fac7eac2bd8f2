#include "ai/budget.hpp"

#include "ai/machine.hpp"
#include "ai/upkeep.hpp"
#include "world/hate.hpp"

#include <utility>

namespace npcsim {
namespace {

template <class Entry> bool same_entries(const KeyedList<Entry>& a, const KeyedList<Entry>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Entry& x, const Entry& y) { return x.key == y.key && same_fields(x, y); });
}

/// All that a decision can write, as it was before.
class Checkpoint {
public:
    Checkpoint(Scene& scene, Slot slot)
        : actor_(scene.actor(slot)), scene_(scene), slot_(slot), details_(scene.details(slot)),
          lists_(static_cast<const ListState&>(scene.lists(slot))), extras_(scene.extras(slot)) {
        std::size_t next = 0;
        each_queue([&](const auto& queue) { sizes_.at(next++) = queue.size(); });
    }

    /// Returns whether there was anything to undo.
    bool undo() {
        bool changed = !same_fields(actor_, scene_.actor(slot_)) || !same_fields(details_, scene_.details(slot_));
        ListState::each_list(
            [&](auto list) { changed = changed || !same_entries(lists_.*list, scene_.lists(slot_).*list); });
        Extras::each_record(
            [&](auto record) { changed = changed || !same_fields(extras_.*record, scene_.extras(slot_).*record); });
        Extras::each_list(
            [&](auto list) { changed = changed || !same_entries(extras_.*list, scene_.extras(slot_).*list); });
        std::size_t next = 0;
        each_queue([&](auto& queue) {
            changed = changed || queue.size() != sizes_.at(next);
            queue.resize(sizes_.at(next++));
        });
        if (!changed) return false;

        assign_fields(scene_.edit_self(slot_), values_of(actor_));
        scene_.edit_details(slot_) = details_;
        restore_lists(scene_, slot_, lists_);
        if (scene_.actor(slot_).extras != 0) scene_.edit_extras(slot_) = extras_;
        return true;
    }

private:
    void each_queue(auto&& visit) {
        scene_.intents.each_decided(visit);
        visit(scene_.events);
        visit(scene_.cues);
    }

    Actor actor_;
    Scene& scene_;
    Slot slot_;
    Details details_;
    ListState lists_;
    Extras extras_;
    std::array<std::size_t, 16> sizes_{};
};

bool would_take_effect(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.role->is_player() || !actor.alive() || actor.state == State::area || !is_free_to_decide(scene, slot))
        return false;
    Checkpoint checkpoint(scene, slot);
    Tracers* const tracers = std::exchange(scene.tracers, nullptr);
    const EventSink* const sink = std::exchange(scene.event_sink, nullptr);
    Turn turn(scene, slot);
    run_machine(turn);
    scene.event_sink = sink;
    scene.tracers = tracers;
    return checkpoint.undo();
}

} // namespace

void ration_decisions(Scene& scene, std::span<const Slot> visits, std::size_t budget) {
    std::vector<std::pair<Tick, Slot>> queue;
    for (const Slot slot : visits) {
        const Tick deferred = scene.extras(slot).routine.deferred;
        if (would_take_effect(scene, slot)) queue.emplace_back(deferred ? deferred : scene.now, slot);
        else if (deferred) scene.edit_extras(slot).routine.deferred = {};
    }
    std::stable_sort(queue.begin(), queue.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t place = 0; place < queue.size(); ++place) {
        const auto [since, slot] = queue[place];
        if (place >= budget) {
            scene.edit_extras(slot).routine.deferred = since;
        } else if (since < scene.now) {
            scene.edit_extras(slot).routine.deferred = {};
            scene.emit(scene.actor(slot), {.kind = EventKind::delay, .amount = (scene.now - since).n});
        }
    }
}

} // namespace npcsim
