#pragma once

#include "content/content.hpp"
#include "core/dice.hpp"
#include "core/trace.hpp"
#include "space/path_finder.hpp"
#include "space/spatial_index.hpp"
#include "world/event.hpp"
#include "world/intents.hpp"
#include "world/journal.hpp"
#include "world/ledger.hpp"
#include "world/retinue.hpp"

#include <deque>
#include <memory>
#include <vector>

namespace npcsim {

/// What changed since the schedule last looked, for it to work out whom to wake.
struct Stirrings {
    std::vector<Slot> edited;
    std::vector<Slot> placed; // moved, appeared or vanished
};

/// Who has been in a scene, as far as that decides whom a move can concern. It only ever grows.
struct Census {
    /// The widest `Role::lookout` of each side.
    int npc_lookout = -1;
    int player_lookout = -1;
    FactionSet npc_sides = 0;
    FactionSet npc_enemies = 0;
    bool has_feuds = false; // between NPCs
    bool has_sleepers = false;

    void add(const Role& role);
};

class Interpreters;

/// All that changes in one scene. Scenes share nothing that changes, so each can run on its own core.
///
/// Reading gives const references. Every way to write tells the journal, so a rule cannot forget to. Of the edits,
/// only `edit` also wakes the actor.
class Scene {
public:
    Scene(const Content& world_content, const ScenePlan& scene_plan, std::uint64_t seed);

    const Content& content;
    const ScenePlan& plan;
    const Grid& grid;
    Dice dice;
    Tick now;

    Intents intents;
    std::vector<Notice> notices;
    std::vector<Cue> cues;
    std::vector<Event> events;
    /// If set, it takes the events whenever they fill their vector, and only the rest stay.
    const EventSink* event_sink = nullptr;
    Stirrings stirrings;
    Journal journal;
    PathFinder path_finder;
    std::shared_ptr<Interpreters> interpreters; // made by the first call to a script
    Tracers* tracers = nullptr;

    [[nodiscard]] const Actor& actor(Slot slot) const { return actors_[slot]; }
    [[nodiscard]] const Details& details(Slot slot) const { return details_[slot]; }
    [[nodiscard]] const Lists& lists(Slot slot) const { return lists_[actors_[slot].lists]; }
    [[nodiscard]] const Extras& extras(Slot slot) const { return *extras_[actors_[slot].extras]; }
    [[nodiscard]] const Items& items() const { return items_; }
    [[nodiscard]] const SceneState& own_state() const { return own_state_; }
    [[nodiscard]] const Ledgers& ledgers() const { return ledgers_; }
    /// All defaults if there is no such entry.
    template <class Entry> [[nodiscard]] Entry recorded(decltype(Entry::key) key, ActorId id = ActorId::none) const {
        const auto& ledger = std::get<Ledger<Entry>>(ledgers_);
        if (const auto found = ledger.find({key, id}); found != ledger.end()) return found->second;
        Entry blank;
        blank.key = key;
        return blank;
    }
    /// Those who are alive and online.
    [[nodiscard]] const SpatialIndex& npcs() const { return npcs_; }
    [[nodiscard]] const SpatialIndex& players() const { return players_; }

    [[nodiscard]] const Census& census() const { return census_; }
    [[nodiscard]] const Retinue& retinue() const { return retinue_; }
    /// Every area and everybody who is warming up, and some who were, in no order.
    [[nodiscard]] const std::vector<Slot>& hazards() const { return hazards_; }
    /// Whom it belongs to, or `none`.
    [[nodiscard]] ActorId master_of(Slot slot) const {
        return is_made(actors_[slot].id) ? extras(slot).identity.master : details_[slot].spawn->master;
    }

    [[nodiscard]] std::size_t slot_count() const { return actors_.size(); }
    [[nodiscard]] const std::vector<Slot>& by_id() const { return by_id_; }
    /// Whether a lower slot always has a lower id, which saves sorting.
    [[nodiscard]] bool slots_follow_ids() const { return slots_follow_ids_; }
    /// `no_slot` if it is not here.
    [[nodiscard]] Slot find(ActorId id) const;

    /// For the actor's own turn.
    Actor& edit_self(Slot slot) {
        journal.before_edit(slot, actors_[slot]);
        return actors_[slot];
    }
    /// For what happens to it, which it must then wake to consider.
    Actor& edit(Slot slot) {
        wake(slot);
        return edit_self(slot);
    }
    void wake(Slot slot) { stirrings.edited.push_back(slot); }
    Details& edit_details(Slot slot) {
        journal.before_edit(slot, details_[slot]);
        return details_[slot];
    }
    Lists& edit_lists(Slot slot) {
        journal.before_edit<ListState>(slot, lists(slot));
        return own_lists(slot);
    }
    Extras& edit_extras(Slot slot);
    /// Gives it the role that its spawn and its `Identity` call for.
    void assume_identity(Slot slot);
    void add_hazard(Slot slot);
    Links& links(Slot slot) { return own_lists(slot).links; }
    /// Hands an actor's lists back for others to use, if they are all empty.
    void trim_lists(Slot slot);

    /// Puts it on an open cell, where others can find it if it is alive and online.
    void place(Slot slot, Cell cell);

    /// A blank actor. It invalidates references to the others and to their lists.
    Slot add(ActorId id, const Spawn& spawn);
    /// Nobody may refer to it any more.
    void remove(Slot slot);

    void add_item(const Item& item);
    void remove_item(Items::Place place);
    void set_own_state(const SceneState& state);
    template <class Entry> void record(const Entry& entry, ActorId id = ActorId::none) {
        if (journal.active())
            journal.account(now, id, static_cast<std::uint32_t>(entry.key), recorded<Entry>(entry.key, id), entry);
        auto& ledger = std::get<Ledger<Entry>>(ledgers_);
        if (same_fields(entry, Entry{})) ledger.erase({entry.key, id});
        else ledger[{entry.key, id}] = entry;
    }

    /// Adds the time and the actor to an event.
    void emit(const Actor& actor, const Event& event) {
        if (events.size() == events.capacity()) [[unlikely]]
            make_room_for_events();
        Event& added = events.emplace_back(event);
        added.tick = now;
        added.id = actor.id;
        added.subject = actor.role->subject;
    }

    /// For an event of the scene's own.
    void emit(const Event& event) { events.emplace_back(event).tick = now; }
    /// Queues a call to an NPC's script, if that has the hook.
    void cue(const Cue& call) {
        const Script* script = actors_[call.slot].role->script;
        if (script != nullptr && script->has(call.hook)) cues.push_back(call);
    }
    [[nodiscard]] Trace trace(const Actor& actor) const {
        return Trace(tracers != nullptr ? tracer_of(*tracers, actor.id) : nullptr);
    }

    void end_tick();
    /// Empties it between two ticks, and keeps its memory.
    void restart(std::uint64_t seed);

private:
    Lists& own_lists(Slot slot) {
        if (actors_[slot].lists == 0) lend_lists(slot);
        return lists_[actors_[slot].lists];
    }
    void reserve(std::size_t slots);
    void make_room_for_events();
    void lend_lists(Slot slot);
    void leave_index(Actor& actor);
    SpatialIndex& index_of(const Actor& actor) { return actor.role->is_player() ? players_ : npcs_; }

    std::vector<Actor> actors_;
    std::vector<Details> details_;
    /// The first stays empty, for all who have none. There is room for everybody's, so lending moves none.
    std::vector<Lists> lists_;
    std::vector<std::unique_ptr<Extras>> extras_; // the first likewise; a slot keeps its own for good
    Items items_;
    SceneState own_state_;
    Ledgers ledgers_;

    SpatialIndex npcs_;
    SpatialIndex players_;
    Census census_;
    Retinue retinue_;
    std::vector<Slot> hazards_;
    std::deque<Role> changed_roles_;
    std::vector<Slot> by_id_;
    bool slots_follow_ids_ = true;
    std::uint32_t extras_lent_ = 0;
    std::vector<std::uint32_t> free_lists_;
    std::vector<Slot> free_slots_;
    std::vector<Slot> vacated_; // free once the journal has seen them empty
};

} // namespace npcsim
