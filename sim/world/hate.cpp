#include "world/hate.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

void erase_unordered(SmallVector<Slot>& slots, Slot slot) {
    *std::find(std::reverse_iterator(slots.end()), std::reverse_iterator(slots.begin()), slot) = slots.back();
    slots.pop_back();
}

void drop_enemy(Scene& scene, Slot hater, ActorId enemy) {
    Lists& lists = scene.edit_lists(hater);
    lists.hate.erase(enemy);
    Actor& actor = scene.edit(hater);
    if (actor.target == enemy) actor.target = ActorId::none;
    if (lists.links.shown_target == enemy) lists.links.shown_target = ActorId::none;
    if (actor.extras != 0 && scene.extras(hater).berth.owner == enemy) leave_berth(scene, hater);
}

void free_slots(Scene& scene, Slot slot) {
    leave_berth(scene, slot);
    for (const SlotHolder& taken : std::exchange(scene.edit_extras(slot).slots, {})) {
        if (const Slot holder = scene.find(taken.holder); holder != no_slot) scene.edit_extras(holder).berth = {};
    }
}

} // namespace

void add_hate(Scene& scene, Slot hater, Slot enemy, std::int64_t amount) {
    KeyedList<HateEntry>& list = scene.edit_lists(hater).hate;
    HateEntry& entry = list.at(scene.actor(enemy).id);
    if (entry.order == 0) {
        for (const HateEntry& other : list) entry.order = std::max(entry.order, other.order);
        ++entry.order;
        entry.slot = enemy;
        scene.links(enemy).haters.push_back(hater);
    }
    entry.hate = saturating_add(entry.hate, amount);
}

bool provoke(Scene& scene, Slot hater, Slot enemy, std::int64_t amount) {
    const Actor& npc = scene.actor(hater);
    if (!npc.alive() || !takes_hate(npc) || !scene.actor(enemy).present() || !is_hostile(npc, scene.actor(enemy)))
        return false;
    if (scene.actor(enemy).role->untouchable) return false;
    add_hate(scene, hater, enemy, amount);
    scene.wake(hater);
    return true;
}

void leave_berth(Scene& scene, Slot slot) {
    const Berth berth = scene.extras(slot).berth;
    if (berth.owner == ActorId::none) return;
    scene.edit_extras(slot).berth = {};
    if (const Slot owner = scene.find(berth.owner); berth.slot != 0 && owner != no_slot)
        scene.edit_extras(owner).slots.erase(berth.slot);
}

void shake_off_haters(Scene& scene, Slot slot) {
    Links& links = scene.links(slot);
    for (const Slot hater : links.haters) drop_enemy(scene, hater, scene.actor(slot).id);
    links.haters.clear();
}

void forget_enemies(Scene& scene, Slot slot) {
    if (scene.lists(slot).hate.empty()) return;
    KeyedList<HateEntry>& list = scene.edit_lists(slot).hate;
    for (const HateEntry& entry : list) erase_unordered(scene.links(entry.slot).haters, slot);
    list.clear();
    scene.edit_self(slot).target = ActorId::none;
}

void leave_fights(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.extras != 0) free_slots(scene, slot);
    if (actor.lists == 0) return;
    forget_enemies(scene, slot);
    scene.links(slot).shown_target = ActorId::none;
    shake_off_haters(scene, slot);
    clear_shunners(scene, slot);
    while (!scene.lists(slot).shunned.empty()) stop_shunning(scene, slot, scene.lists(slot).shunned.begin()->slot);
}

void shun(Scene& scene, Slot npc, Slot player) {
    Shun& entry = scene.edit_lists(npc).shunned.at(scene.actor(player).id);
    if (!entry.since) scene.links(player).shunners.push_back(npc);
    entry.since = scene.now;
    entry.slot = player;
}

void stop_shunning(Scene& scene, Slot npc, Slot player) {
    const ActorId id = scene.actor(player).id;
    if (scene.lists(npc).shunned.find(id) == nullptr) return;
    scene.edit_lists(npc).shunned.erase(id);
    erase_unordered(scene.links(player).shunners, npc);
    scene.wake(npc);
}

void clear_shunners(Scene& scene, Slot player) {
    const SmallVector<Slot>& shunners = scene.lists(player).links.shunners;
    while (!shunners.empty()) stop_shunning(scene, shunners.back(), player);
}

void restore_lists(Scene& scene, Slot slot, const ListState& saved) {
    Lists& lists = scene.edit_lists(slot);
    for (const HateEntry& entry : lists.hate) erase_unordered(scene.links(entry.slot).haters, slot);
    for (const Shun& entry : lists.shunned) erase_unordered(scene.links(entry.slot).shunners, slot);
    static_cast<ListState&>(lists) = saved;
    for (const HateEntry& entry : lists.hate) scene.links(entry.slot).haters.push_back(slot);
    for (const Shun& entry : lists.shunned) scene.links(entry.slot).shunners.push_back(slot);
}

void show_target(Scene& scene, Slot slot) {
    const ActorId target = scene.actor(slot).target;
    if (scene.actor(slot).extras != 0) leave_berth(scene, slot);
    Links& links = scene.links(slot);
    // A player keeps to a target out of its sight only while that is attacking it.
    if (std::exchange(links.shown_target, target) != ActorId::none && !scene.actor(slot).role->is_player()) {
        for (const Slot hater : links.haters) scene.wake(hater);
    }
    if (target == ActorId::none) scene.trim_lists(slot);
    else scene.wake(scene.lists(slot).hate.find(target)->slot);
}

} // namespace npcsim
