#pragma once

#include "content/content.hpp"
#include "core/cancel.hpp"
#include "core/dice.hpp"
#include "core/trace.hpp"
#include "rules/summons/state.hpp"
#include "space/area_index.hpp"
#include "space/spatial_index.hpp"
#include "world/changed_roles.hpp"
#include "world/dependents.hpp"
#include "world/event.hpp"
#include "world/intents.hpp"
#include "world/interpreter_pool.hpp"
#include "world/journal.hpp"
#include "world/modified_roles.hpp"
#include "world/party_index.hpp"
#include "world/scene_tables.hpp"
#include "world/specialised_formulas.hpp"
#include "world/trigger_timers.hpp"
#include "world/walks.hpp"
#include "world/watches.hpp"

#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace npcsim {

/// The actors that have changed since the schedule last looked. The schedule works out from these whom to wake.
struct DirtyLists {
    std::vector<ActorHandle> edited;
    std::vector<ActorHandle> placed; // actors that moved, appeared or vanished
    /// Actors that need no visit before a later tick, when something that is on its way to them lands.
    std::vector<std::pair<ActorHandle, Tick>> awaited;
};

/// A summary of all roles that have been in a scene, which bounds whom a move can wake. It only ever grows.
struct WakeFilter {
    /// The widest `Role::aggro_radius` among NPCs, and among players.
    int npc_aggro_radius = -1;
    int player_aggro_radius = -1;

    FactionSet npc_sides = 0;
    FactionSet npc_enemies = 0;
    bool npcs_fight_npcs = false; // some NPCs are hostile to other NPCs
    bool has_dormant_npcs = false;

    void add(const Role& role);
};

/// All the state that changes in one scene. Scenes share no changing state, so each can run on its own core.
///
/// Reads return const references. Every way to write tells the journal, so a rule cannot forget to. Only `edit` also
/// wakes the actor, and whoever watches it.
class Scene {
public:
    Scene(const Content& world_content, const ScenePlan& scene_plan, std::uint64_t seed);

    const Content& content;
    const ScenePlan& plan;
    const Grid& grid;
    Dice dice;
    Tick now;

    Intents intents;
    Walks walks;
    std::vector<Notice> notices;
    std::vector<ScriptCall> script_calls;
    std::vector<Event> events;
    /// If set, the sink receives the events whenever their vector is full, and `events` holds only the rest. Moves are
    /// then only counted.
    const EventSink* event_sink = nullptr;
    std::int64_t unlisted_moves = 0;
    DirtyLists dirty;
    Watches watches;
    TriggerTimers trigger_timers;
    Dependents dependents;
    ModifiedRoles modified_roles;
    SpecialisedFormulas specialised_formulas;
    Journal journal;
    InterpreterPool* interpreter_pool = nullptr;
    std::shared_ptr<Interpreters> interpreters; // borrowed by the first script call, until the scene stops running
    Tracers* tracers = nullptr;
    /// Scratch for the effects of one tick.
    std::vector<ActorHandle> receivers;
    std::vector<Impact> applying;
    std::vector<Real> old_values;
    std::vector<Cell> path_cells;
    std::uint32_t chained_effects = 0;
    CancelToken cancel; // checked before each tick, and before each call to a script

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
    /// Returns a default entry if the table has none with this key.
    template <class Entry> [[nodiscard]] Entry table_entry(decltype(Entry::key) key, ActorId id = ActorId::none) const {
        const auto& scene_table = std::get<SceneTable<Entry>>(scene_tables_);
        if (const auto found = scene_table.find({key, id}); found != scene_table.end()) return found->second;
        Entry blank;
        blank.key = key;
        return blank;
    }
    /// The spatial indexes hold the actors that are alive and online.
    [[nodiscard]] const SpatialIndex& npcs() const { return npcs_; }
    [[nodiscard]] const SpatialIndex& players() const { return players_; }

    [[nodiscard]] const WakeFilter& wake_filter() const { return wake_filter_; }
    [[nodiscard]] const Minions& minions() const { return minions_; }
    /// The party members that have a target, and the ones that a healer may follow.
    [[nodiscard]] const PartyIndex& fighting_members() const { return fighting_members_; }
    [[nodiscard]] const PartyIndex& leading_members() const { return leading_members_; }
    /// The cells that each area and each warm-up will hit, if any bot dodges. It may also hold warm-ups that are over.
    [[nodiscard]] const AreaIndex<ActorHandle>& hazards() const { return hazards_; }
    /// How many actors count towards `max_objects`, if that is set.
    [[nodiscard]] std::uint32_t population() const { return plan.player_count + counted_actors_; }
    /// How many others show this actor as their target, if `Content::counts_attackers`.
    [[nodiscard]] std::uint32_t attackers_of(ActorHandle handle) const {
        return handle < attackers_.size() ? attackers_[handle] : 0;
    }
    /// The actor's master, or `none`.
    [[nodiscard]] ActorId master_of(ActorHandle handle) const {
        return is_dynamic(actors_[handle].id) ? optional_state(handle).identity.master
                                              : cold_states_[handle].spawn->master;
    }

    /// `actor` must be a reference into this scene.
    [[nodiscard]] ActorHandle handle_of(const Actor& actor) const {
        return static_cast<ActorHandle>(&actor - actors_.data());
    }
    [[nodiscard]] std::size_t handle_count() const { return actors_.size(); }
    [[nodiscard]] const std::vector<ActorHandle>& by_id() const { return by_id_; }
    /// Whether a lower handle always has a lower id, which saves sorting.
    [[nodiscard]] bool handles_follow_ids() const { return handles_follow_ids_; }
    /// Returns `no_actor` if the actor is not in this scene.
    [[nodiscard]] ActorHandle find(ActorId id) const;
    /// The NPCs of a type, dead or alive, by id. The first call builds an index, so other scenes do not pay for one.
    std::vector<ActorHandle> npcs_of_type(const NpcType& type);

    /// Edits an actor without waking it, as during its own turn.
    Actor& edit_self(ActorHandle handle) {
        journal.before_edit(handle, actors_[handle]);
        return actors_[handle];
    }
    /// Edits an actor and wakes it, so that it can react to the change.
    Actor& edit(ActorHandle handle) {
        wake(handle);
        return edit_self(handle);
    }
    void wake(ActorHandle handle, Aspects change = Aspects::none) {
        dirty.edited.push_back(handle);
        announce(handle, change);
    }
    /// Wakes an actor after a change that nobody watches.
    void wake_alone(ActorHandle handle) { dirty.edited.push_back(handle); }
    /// Wakes those that watch an actor or its cell, but not the actor itself.
    void announce(ActorHandle handle, Aspects change = Aspects::none) {
        if (!watches.empty()) [[unlikely]]
            wake_watchers_of(handle, change);
    }
    void announce(Topic topic);
    ColdState& edit_cold_state(ActorHandle handle) {
        journal.before_edit(handle, cold_states_[handle]);
        return cold_states_[handle];
    }
    CombatLists& edit_combat_lists(ActorHandle handle) {
        journal.before_edit<CombatListState>(handle, combat_lists(handle));
        return own_combat_lists(handle);
    }
    OptionalState& edit_optional_state(ActorHandle handle) {
        journal.before_edit(handle, optional_state(handle));
        if (actors_[handle].optional_state == 0) allocate_optional_state(handle);
        return *optional_states_[actors_[handle].optional_state];
    }
    /// Gives an actor the role that its spawn, its `Identity` and its statuses call for.
    void refresh_role(ActorHandle handle);
    /// Call this after an actor has begun a warm-up, or has been spawned as an area.
    void add_hazard(ActorHandle handle);
    /// Call this after an actor has entered or left the state `recycle`, in which it does not count as population.
    void recount(ActorHandle handle);
    /// Sets the target that other actors see.
    void set_shown_target(ActorHandle handle, ActorId target);
    Links& links(ActorHandle handle) { return own_combat_lists(handle).links; }
    /// Returns an actor's combat lists to the pool, if they are all empty.
    void trim_combat_lists(ActorHandle handle);

    /// Puts an actor on an open cell, and in the spatial index if the actor is alive and online.
    void place(ActorHandle handle, Cell cell, Aspects change = Aspects::none);

    /// Moves an actor that has been visited in this tick, if nothing but its cell changes by that. Several threads may
    /// call this at once. It wakes no watcher and emits no event, and `note_shifts` must follow.
    bool try_to_shift(ActorHandle handle, Cell cell);
    void note_shifts(std::span<const ActorHandle> handles);

    /// Adds a blank actor. This invalidates references to other actors and to their lists.
    ActorHandle add(ActorId id, const Spawn& spawn);
    /// Removes an actor. No other actor may still hold its handle.
    void remove(ActorHandle handle);

    void add_item(const Item& item);
    void remove_item(Items::Place place);
    void set_own_state(const SceneState& state);
    template <class Entry> void set_table_entry(const Entry& entry, ActorId id = ActorId::none) {
        if (journal.active())
            journal.add_change(now, id, static_cast<std::uint32_t>(entry.key), table_entry<Entry>(entry.key, id),
                               entry);
        auto& scene_table = std::get<SceneTable<Entry>>(scene_tables_);
        if (same_fields(entry, Entry{})) scene_table.erase({entry.key, id});
        else scene_table[{entry.key, id}] = entry;
        announce(Topic::table_entry(entry.key));
    }

    /// Emits an actor's event, filling in the tick and the actor.
    void emit(const Actor& actor, const Event& event) {
        if (events.size() == events.capacity()) [[unlikely]]
            make_room_for_events();
        Event& added = events.emplace_back(event);
        added.tick = now;
        added.id = actor.id;
        added.subject = actor.role->subject;
    }

    /// Emits an event that belongs to the scene and not to an actor.
    void emit(const Event& event) { events.emplace_back(event).tick = now; }
    /// Queues a call to an NPC's script, if the script defines the hook.
    void queue_script_call(const ScriptCall& call) {
        const Script* script = actors_[call.handle].role->script;
        if (script != nullptr && script->has(call.hook)) script_calls.push_back(call);
    }
    [[nodiscard]] Trace trace(const Actor& actor) const {
        return Trace(tracers != nullptr ? tracer_of(*tracers, actor.id) : nullptr);
    }

    void end_tick() {
        chained_effects = 0;
        if (journal.active()) journal.end_tick(*this);
        if (!vacated_.empty()) free_vacated_handles();
    }
    /// Empties the scene between two ticks, and keeps its memory.
    void restart(std::uint64_t seed);

private:
    CombatLists& own_combat_lists(ActorHandle handle) {
        if (actors_[handle].combat_lists == 0) allocate_combat_lists(handle);
        return combat_lists_[actors_[handle].combat_lists];
    }
    void reserve(std::size_t handles);
    void make_room_for_events();
    void free_vacated_handles();
    void allocate_optional_state(ActorHandle handle);
    void allocate_combat_lists(ActorHandle handle);
    void leave_index(Actor& actor);
    void rebuild_index(SpatialIndex& index);
    void note_presence(ActorHandle handle, bool is_present);
    void count_attacker(ActorId target, int change);
    void record_modified_stats(ActorHandle handle);
    void set_counted(ActorHandle handle, bool counts);
    void wake_watchers_of(ActorHandle handle, Aspects change);
    void wake_fired_watchers();
    SpatialIndex& index_of(const Actor& actor) { return actor.role->is_player() ? players_ : npcs_; }

    std::vector<Actor> actors_;
    std::vector<ColdState> cold_states_;
    /// A pool. Entry 0 stays empty, for all actors without lists. The capacity covers every actor, so allocating an
    /// entry never moves another.
    std::vector<CombatLists> combat_lists_;
    /// Entry 0 stays empty too; a handle keeps its entry for good.
    std::vector<std::unique_ptr<OptionalState>> optional_states_;
    Items items_;
    SceneState own_state_;
    SceneTables scene_tables_;

    SpatialIndex npcs_;
    SpatialIndex players_;
    WakeFilter wake_filter_;
    Minions minions_;
    PartyIndex fighting_members_;
    PartyIndex leading_members_;
    AreaIndex<ActorHandle> hazards_;
    std::optional<std::set<std::pair<const NpcType*, ActorId>>> npcs_by_type_;
    std::vector<bool> is_counted_; // by handle
    std::uint32_t counted_actors_ = 0;
    std::vector<std::uint32_t> attackers_; // by handle
    std::vector<Watcher> fired_watchers_;  // scratch
    ChangedRoles changed_roles_;
    std::vector<ActorHandle> by_id_;
    bool handles_follow_ids_ = true;
    std::uint32_t optional_states_used_ = 0;
    std::vector<std::uint32_t> free_combat_lists_;
    std::vector<ActorHandle> free_handles_;
    std::vector<ActorHandle> vacated_; // handles that become free once the journal has seen them empty
};

/// Stops the run with an InputError that names the formula, the actor and the tick.
[[noreturn]] void stop_for(const FormulaFault& fault, const Scene& scene, ActorHandle handle);

} // namespace npcsim
