#include "rules/hate/hate.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

void erase_unordered(SmallVector<ActorHandle>& handles, ActorHandle handle) {
    *std::find(std::reverse_iterator(handles.end()), std::reverse_iterator(handles.begin()), handle) = handles.back();
    handles.pop_back();
}

/// Tells the metrics that an actor has entered a fight or left it.
void note_fight(Scene& scene, ActorHandle handle, bool begins) {
    // An actor that is slowed to a halt is never ready.
    constexpr Millis longest_wait{10'000};
    const Actor& actor = scene.actor(handle);
    const Tick ready = std::max({actor.attack_ready, scene.optional_state(handle).rotation.swing_ready, scene.now});
    const std::uint32_t wait = std::min((ready - scene.now).n, scene.content.ticks(longest_wait).n);
    scene.emit(actor, {.kind = EventKind::fight, .amount = actor.present() ? wait : 0, .flag = begins});
}

/// Call this for each of two actors, once one of them has dropped off the other's hate list.
void note_if_fight_is_over(Scene& scene, ActorHandle handle) {
    if (!has_enemy_or_hater(scene, handle)) note_fight(scene, handle, false);
}

void drop_enemy(Scene& scene, ActorHandle hater, ActorId enemy) {
    CombatLists& combat_lists = scene.edit_combat_lists(hater);
    combat_lists.hate.erase(enemy);
    Actor& actor = scene.edit(hater);
    if (actor.target == enemy) actor.target = ActorId::none;
    if (combat_lists.links.shown_target == enemy) scene.set_shown_target(hater, ActorId::none);
    if (actor.optional_state != 0 && scene.optional_state(hater).combat_slot.owner == enemy)
        release_combat_slot(scene, hater);
}

/// A taunt ends when the taunter drops off the hate list, and does not come back with the taunter.
void forget_old_taunt(Scene& scene, ActorHandle hater, ActorId new_enemy) {
    const Tactics& old = scene.optional_state(hater).tactics;
    if (old.taunter != new_enemy || old.taunted_until <= scene.now) return;
    Tactics& tactics = scene.edit_optional_state(hater).tactics;
    tactics.taunter = ActorId::none;
    tactics.taunted_until = {};
}

} // namespace

void add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount) {
    KeyedList<HateEntry>& list = scene.edit_combat_lists(hater).hate;
    HateEntry& entry = list.at(scene.actor(enemy).id);
    if (entry.order == 0) {
        for (const HateEntry& other : list) entry.order = std::max(entry.order, other.order);
        ++entry.order;
        entry.handle = enemy;
        if (scene.actor(hater).optional_state != 0) forget_old_taunt(scene, hater, entry.key);
        if (entry.order == 1 && scene.combat_lists(hater).links.haters.empty()) note_fight(scene, hater, true);
        if (!has_enemy_or_hater(scene, enemy)) note_fight(scene, enemy, true);
        scene.links(enemy).haters.push_back(hater);
    }
    entry.hate = saturating_add(entry.hate, amount);
}

bool try_add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount) {
    const Actor& npc = scene.actor(hater);
    if (!npc.alive() || !takes_hate(npc) || !scene.actor(enemy).present() || !is_hostile(npc, scene.actor(enemy)))
        return false;
    if (scene.actor(enemy).role->noncombatant) return false;
    add_hate(scene, hater, enemy, amount);
    scene.wake_alone(hater);
    return true;
}

void release_combat_slot(Scene& scene, ActorHandle handle) {
    const CombatSlot combat_slot = scene.optional_state(handle).combat_slot;
    if (combat_slot.owner == ActorId::none) return;
    scene.edit_optional_state(handle).combat_slot = {};
    scene.wake(handle);
    const ActorHandle owner = scene.find(combat_slot.owner);
    if (!combat_slot.is_held() || owner == no_actor) return;
    scene.edit_optional_state(owner).slots.erase(combat_slot.number);
    scene.announce(owner);
}

void release_all_combat_slots(Scene& scene, ActorHandle handle) {
    release_combat_slot(scene, handle);
    for (const SlotHolder& taken : std::exchange(scene.edit_optional_state(handle).slots, {})) {
        if (const ActorHandle holder = scene.find(taken.holder); holder != no_actor) {
            scene.edit_optional_state(holder).combat_slot = {};
            scene.wake(holder);
        }
    }
}

void remove_from_hate_lists(Scene& scene, ActorHandle handle) {
    Links& links = scene.links(handle);
    if (links.haters.empty()) return;
    for (const ActorHandle hater : links.haters) {
        drop_enemy(scene, hater, scene.actor(handle).id);
        note_if_fight_is_over(scene, hater);
    }
    links.haters.clear();
    note_if_fight_is_over(scene, handle);
}

void forget_enemies(Scene& scene, ActorHandle handle) {
    if (scene.combat_lists(handle).hate.empty()) return;
    KeyedList<HateEntry>& list = scene.edit_combat_lists(handle).hate;
    for (const HateEntry& entry : list) {
        erase_unordered(scene.links(entry.handle).haters, handle);
        note_if_fight_is_over(scene, entry.handle);
    }
    list.clear();
    note_if_fight_is_over(scene, handle);
    scene.edit_self(handle).target = ActorId::none;
}

void leave_fights(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.optional_state != 0) release_all_combat_slots(scene, handle);
    if (actor.combat_lists == 0) return;
    forget_enemies(scene, handle);
    scene.set_shown_target(handle, ActorId::none);
    remove_from_hate_lists(scene, handle);
    clear_ignored_by(scene, handle);
    while (!scene.combat_lists(handle).ignore_list.empty())
        stop_ignoring(scene, handle, scene.combat_lists(handle).ignore_list.begin()->handle);
}

void start_ignoring(Scene& scene, ActorHandle npc, ActorHandle player) {
    IgnoreEntry& entry = scene.edit_combat_lists(npc).ignore_list.at(scene.actor(player).id);
    if (!entry.since) scene.links(player).ignored_by.push_back(npc);
    entry.since = scene.now;
    entry.handle = player;
}

void stop_ignoring(Scene& scene, ActorHandle npc, ActorHandle player) {
    const ActorId id = scene.actor(player).id;
    if (scene.combat_lists(npc).ignore_list.find(id) == nullptr) return;
    scene.edit_combat_lists(npc).ignore_list.erase(id);
    erase_unordered(scene.links(player).ignored_by, npc);
    scene.wake(npc);
}

void clear_ignored_by(Scene& scene, ActorHandle player) {
    const SmallVector<ActorHandle>& ignored_by = scene.combat_lists(player).links.ignored_by;
    while (!ignored_by.empty()) stop_ignoring(scene, ignored_by.back(), player);
}

void restore_combat_lists(Scene& scene, ActorHandle handle, const CombatListState& saved) {
    CombatLists& combat_lists = scene.edit_combat_lists(handle);
    for (const HateEntry& entry : combat_lists.hate) erase_unordered(scene.links(entry.handle).haters, handle);
    for (const IgnoreEntry& entry : combat_lists.ignore_list)
        erase_unordered(scene.links(entry.handle).ignored_by, handle);
    static_cast<CombatListState&>(combat_lists) = saved;
    for (const HateEntry& entry : combat_lists.hate) scene.links(entry.handle).haters.push_back(handle);
    for (const IgnoreEntry& entry : combat_lists.ignore_list) scene.links(entry.handle).ignored_by.push_back(handle);
}

void show_target(Scene& scene, ActorHandle handle) {
    const ActorId target = scene.actor(handle).target;
    if (scene.actor(handle).optional_state != 0) release_combat_slot(scene, handle);
    const Links& links = scene.links(handle);
    // A player keeps an out-of-sight target only while that NPC attacks it, so the NPC's haters must decide again.
    if (links.shown_target != ActorId::none && !scene.actor(handle).role->is_player()) {
        for (const ActorHandle hater : links.haters) scene.wake(hater);
    }
    scene.set_shown_target(handle, target);
    if (target == ActorId::none) scene.trim_combat_lists(handle);
    else scene.wake(scene.combat_lists(handle).hate.find(target)->handle);
}

} // namespace npcsim
