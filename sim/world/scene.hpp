#pragma once

#include "content/content.hpp"
#include "core/dice.hpp"
#include "core/trace.hpp"
#include "rules/summons/state.hpp"
#include "space/path_finder.hpp"
#include "space/spatial_index.hpp"
#include "world/event.hpp"
#include "world/intents.hpp"
#include "world/journal.hpp"
#include "world/scene_tables.hpp"

#include <deque>
#include <memory>
#include <vector>

namespace npcsim {

/// What changed since the schedule last looked, for it to work out whom to wake.
struct DirtyLists {
    std::vector<ActorHandle> edited;
    std::vector<ActorHandle> placed; // moved, appeared or vanished
};

/// Who has been in a scene, as far as that decides whom a move can concern. It only ever grows.
struct WakeFilter {
    /// The widest `Role::aggro_radius` of each side.
    int npc_aggro_radius = -1;
    int player_aggro_radius = -1;
    FactionSet npc_sides = 0;
    FactionSet npc_enemies = 0;
    bool npcs_fight_npcs = false; // between NPCs
    bool has_dormant_npcs = false;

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
    std::vector<ScriptCall> script_calls;
    std::vector<Event> events;
    /// If set, it takes the events whenever they fill their vector, and only the rest stay.
    const EventSink* event_sink = nullptr;
    DirtyLists dirty;
    Journal journal;
    PathFinder path_finder;
    std::shared_ptr<Interpreters> interpreters; // made by the first call to a script
    Tracers* tracers = nullptr;

    [[nodiscard]] const Actor& actor(ActorHandle handle) const { return actors_[handle]; }
    [[nodiscard]] const ColdState& cold_state(ActorHandle handle) const { return cold_states_[handle]; }
    [[nodiscard]] const CombatLists& combat_lists(ActorHandle handle) const {
        return combat_lists_[actors_[handle].combat_lists];
    }
    [[nodiscard]] const OptionalState& optional_state(ActorHandle handle) const {
        return *optional_states_[actors_[handle].optional_state];
    }
    [[nodiscard]] const Items& items() const { return items_; }
    [[nodiscard]] const SceneState& own_state() const { return own_state_; }
    [[nodiscard]] const SceneTables& scene_tables() const { return scene_tables_; }
    /// All defaults if there is no such entry.
    template <class Entry> [[nodiscard]] Entry table_entry(decltype(Entry::key) key, ActorId id = ActorId::none) const {
        const auto& scene_table = std::get<SceneTable<Entry>>(scene_tables_);
        if (const auto found = scene_table.find({key, id}); found != scene_table.end()) return found->second;
        Entry blank;
        blank.key = key;
        return blank;
    }
    /// Those who are alive and online.
    [[nodiscard]] const SpatialIndex& npcs() const { return npcs_; }
    [[nodiscard]] const SpatialIndex& players() const { return players_; }

    [[nodiscard]] const WakeFilter& wake_filter() const { return wake_filter_; }
    [[nodiscard]] const Minions& minions() const { return minions_; }
    /// Every area and everybody who is warming up, and some who were, in no order.
    [[nodiscard]] const std::vector<ActorHandle>& hazards() const { return hazards_; }
    /// Whom it belongs to, or `none`.
    [[nodiscard]] ActorId master_of(ActorHandle handle) const {
        return is_dynamic(actors_[handle].id) ? optional_state(handle).identity.master
                                              : cold_states_[handle].spawn->master;
    }

    [[nodiscard]] std::size_t handle_count() const { return actors_.size(); }
    [[nodiscard]] const std::vector<ActorHandle>& by_id() const { return by_id_; }
    /// Whether a lower slot always has a lower id, which saves sorting.
    [[nodiscard]] bool handles_follow_ids() const { return handles_follow_ids_; }
    /// `no_actor` if it is not here.
    [[nodiscard]] ActorHandle find(ActorId id) const;

    /// For the actor's own turn.
    Actor& edit_self(ActorHandle handle) {
        journal.before_edit(handle, actors_[handle]);
        return actors_[handle];
    }
    /// For what happens to it, which it must then wake to consider.
    Actor& edit(ActorHandle handle) {
        wake(handle);
        return edit_self(handle);
    }
    void wake(ActorHandle handle) { dirty.edited.push_back(handle); }
    ColdState& edit_cold_state(ActorHandle handle) {
        journal.before_edit(handle, cold_states_[handle]);
        return cold_states_[handle];
    }
    CombatLists& edit_combat_lists(ActorHandle handle) {
        journal.before_edit<CombatListState>(handle, combat_lists(handle));
        return own_combat_lists(handle);
    }
    OptionalState& edit_optional_state(ActorHandle handle);
    /// Gives it the role that its spawn and its `Identity` call for.
    void refresh_role(ActorHandle handle);
    void add_hazard(ActorHandle handle);
    Links& links(ActorHandle handle) { return own_combat_lists(handle).links; }
    /// Hands an actor's lists back for others to use, if they are all empty.
    void trim_combat_lists(ActorHandle handle);

    /// Puts it on an open cell, where others can find it if it is alive and online.
    void place(ActorHandle handle, Cell cell);

    /// A blank actor. It invalidates references to the others and to their lists.
    ActorHandle add(ActorId id, const Spawn& spawn);
    /// Nobody may refer to it any more.
    void remove(ActorHandle handle);

    void add_item(const Item& item);
    void remove_item(Items::Place place);
    void set_own_state(const SceneState& state);
    template <class Entry> void set_table_entry(const Entry& entry, ActorId id = ActorId::none) {
        if (journal.active())
            journal.account(now, id, static_cast<std::uint32_t>(entry.key), table_entry<Entry>(entry.key, id), entry);
        auto& scene_table = std::get<SceneTable<Entry>>(scene_tables_);
        if (same_fields(entry, Entry{})) scene_table.erase({entry.key, id});
        else scene_table[{entry.key, id}] = entry;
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
    void queue_script_call(const ScriptCall& call) {
        const Script* script = actors_[call.handle].role->script;
        if (script != nullptr && script->has(call.hook)) script_calls.push_back(call);
    }
    [[nodiscard]] Trace trace(const Actor& actor) const {
        return Trace(tracers != nullptr ? tracer_of(*tracers, actor.id) : nullptr);
    }

    void end_tick();
    /// Empties it between two ticks, and keeps its memory.
    void restart(std::uint64_t seed);

private:
    CombatLists& own_combat_lists(ActorHandle handle) {
        if (actors_[handle].combat_lists == 0) allocate_combat_lists(handle);
        return combat_lists_[actors_[handle].combat_lists];
    }
    void reserve(std::size_t handles);
    void make_room_for_events();
    void allocate_combat_lists(ActorHandle handle);
    void leave_index(Actor& actor);
    SpatialIndex& index_of(const Actor& actor) { return actor.role->is_player() ? players_ : npcs_; }

    std::vector<Actor> actors_;
    std::vector<ColdState> cold_states_;
    /// The first stays empty, for all who have none. There is room for everybody's, so lending moves none.
    std::vector<CombatLists> combat_lists_;
    std::vector<std::unique_ptr<OptionalState>> optional_states_; // the first likewise; a slot keeps its own for good
    Items items_;
    SceneState own_state_;
    SceneTables scene_tables_;

    SpatialIndex npcs_;
    SpatialIndex players_;
    WakeFilter wake_filter_;
    Minions minions_;
    std::vector<ActorHandle> hazards_;
    std::deque<Role> changed_roles_;
    std::vector<ActorHandle> by_id_;
    bool handles_follow_ids_ = true;
    std::uint32_t optional_states_used_ = 0;
    std::vector<std::uint32_t> free_combat_lists_;
    std::vector<ActorHandle> free_handles_;
    std::vector<ActorHandle> vacated_; // free once the journal has seen them empty
};

} // namespace npcsim
