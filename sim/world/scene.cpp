#include "world/scene.hpp"

#include "core/huge_pages.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

auto place_in(const std::vector<Slot>& by_id, const std::vector<Actor>& actors, ActorId id) {
    if (by_id.empty() || actors[by_id.back()].id < id) return by_id.end();
    return std::partition_point(by_id.begin(), by_id.end(), [&](Slot slot) { return actors[slot].id < id; });
}

template <class Row> const Row* named_or(const std::vector<Row>& rows, Name name, const Row* otherwise) {
    const Row* row = row_named(rows, name);
    return row != nullptr ? row : otherwise;
}

NpcKind named_or(Name name, NpcKind otherwise) {
    for (std::size_t i = 0; i < count_of<NpcKind>; ++i) {
        if (name_of(words_of<NpcKind>[i]) == name) return static_cast<NpcKind>(i);
    }
    return otherwise;
}

} // namespace

void Census::add(const Role& role) {
    int& lookout = role.is_player() ? player_lookout : npc_lookout;
    lookout = std::max(lookout, role.lookout);
    if (role.is_player() || role.untouchable) return;
    npc_sides |= role.side;
    npc_enemies |= role.enemies;
    has_feuds = (npc_sides & npc_enemies) != 0;
    has_sleepers = has_sleepers || role.sleeps;
}

Scene::Scene(const Content& world_content, const ScenePlan& scene_plan, std::uint64_t seed)
    : content(world_content), plan(scene_plan), grid(*scene_plan.grid), dice(seed),
      npcs_(grid.width(), grid.height(), plan.npc_count), players_(grid.width(), grid.height(), plan.player_count) {
    lists_.emplace_back();
    extras_.push_back(std::make_unique<Extras>());
    reserve(plan.npc_count + plan.player_count);
}

void Scene::reserve(std::size_t slots) {
    reserve_on_huge_pages(actors_, slots);
    reserve_on_huge_pages(details_, slots);
    reserve_on_huge_pages(lists_, slots + 1);
    by_id_.reserve(slots);
}

Slot Scene::find(ActorId id) const {
    const auto place = place_in(by_id_, actors_, id);
    return place != by_id_.end() && actors_[*place].id == id ? *place : no_slot;
}

void Scene::make_room_for_events() {
    constexpr std::size_t batch = 128;
    if (event_sink == nullptr || events.size() < batch) return;
    (*event_sink)(events);
    events.clear();
}

void Scene::lend_lists(Slot slot) {
    if (free_lists_.empty()) {
        free_lists_.push_back(static_cast<std::uint32_t>(lists_.size()));
        lists_.emplace_back();
    }
    actors_[slot].lists = free_lists_.back();
    free_lists_.pop_back();
}

void Scene::trim_lists(Slot slot) {
    if (actors_[slot].lists == 0 || !lists(slot).unused()) return;
    own_lists(slot).clear();
    free_lists_.push_back(std::exchange(actors_[slot].lists, 0));
}

Extras& Scene::edit_extras(Slot slot) {
    journal.before_edit(slot, extras(slot));
    if (actors_[slot].extras == 0) {
        actors_[slot].extras = ++extras_lent_;
        if (extras_lent_ == extras_.size()) extras_.push_back(std::make_unique<Extras>());
    }
    return *extras_[actors_[slot].extras];
}

void Scene::assume_identity(Slot slot) {
    const Role& base = *details_[slot].spawn->role;
    Actor& actor = actors_[slot];
    if (base.is_player()) return;
    const Identity& identity = extras(slot).identity;
    const auto traits = [](const Role& role) { return std::tuple(role.ai, role.faction, role.kind, role.script); };
    const std::tuple wanted(
        named_or(content.profiles, identity.ai, base.ai), named_or(content.factions, identity.faction, base.faction),
        named_or(identity.kind, base.kind), named_or(content.scripts, identity.script, base.script));
    const auto fits = [&](const Role& role) {
        return role.npc == base.npc && role.area == base.area && traits(role) == wanted;
    };
    const auto made = std::find_if(changed_roles_.begin(), changed_roles_.end(), fits);
    if (fits(base)) actor.role = &base;
    else if (made != changed_roles_.end()) actor.role = &*made;
    else {
        Role& role = changed_roles_.emplace_back(base);
        std::tie(role.ai, role.faction, role.kind, role.script) = wanted;
        role.derive();
        actor.role = &role;
    }
    census_.add(*actor.role);
    if (!is_made(actor.id) || base.area != nullptr) return;
    retinue_.remove({identity.master, actor.id, slot});
    retinue_.add({identity.master, actor.id, slot});
}

void Scene::add_hazard(Slot slot) {
    std::erase_if(hazards_, [&](Slot other) { return other == slot || extras(other).warmup.lands < now; });
    hazards_.push_back(slot);
}

void Scene::place(Slot slot, Cell cell) {
    Actor& actor = edit_self(slot);
    SpatialIndex& index = index_of(actor);
    const bool indexed = actor.index_position != Actor::unindexed;
    if (!indexed || !actor.present() || !index.shift(actor.cell, cell, actor.index_position)) {
        if (indexed) leave_index(actor);
        if (actor.present()) actor.index_position = index.insert(slot, actor.id, cell);
    }
    actor.cell = cell;
    actor.sheltered = actor.role->untouchable || plan.is_safe(cell);
    stirrings.placed.push_back(slot);
}

void Scene::leave_index(Actor& actor) {
    actors_[index_of(actor).erase(actor.cell, actor.index_position)].index_position = actor.index_position;
    actor.index_position = Actor::unindexed;
}

Slot Scene::add(ActorId id, const Spawn& spawn) {
    Slot slot = static_cast<Slot>(actors_.size());
    if (free_slots_.empty() && slot == actors_.capacity()) reserve(std::size_t{slot} + slot / 2 + 4);
    const auto place = place_in(by_id_, actors_, id);
    slots_follow_ids_ = slots_follow_ids_ && free_slots_.empty() && place == by_id_.end();
    if (free_slots_.empty()) {
        actors_.emplace_back();
        details_.emplace_back();
        journal.make_room(actors_.size());
    } else {
        slot = free_slots_.back();
        free_slots_.pop_back();
    }
    by_id_.insert(place, slot);
    actors_[slot].id = id;
    actors_[slot].role = spawn.role;
    details_[slot].spawn = &spawn;
    census_.add(*spawn.role);
    if (spawn.role->script != nullptr) edit_extras(slot); // having extras is what gets it a turn for its script
    if (!is_made(id) && spawn.master != ActorId::none) retinue_.add({spawn.master, id, slot});
    if (spawn.role->loots) {
        items_.each([&](Items::Place item_place, const Item& item) {
            if (item.owner == id) links(slot).loot.push_back(item_place);
        });
    }
    return slot;
}

void Scene::remove(Slot slot) {
    retinue_.remove({master_of(slot), actors_[slot].id, slot});
    if (actors_[slot].extras != 0) edit_extras(slot) = {};
    edit_lists(slot).clear();
    trim_lists(slot);
    edit_details(slot) = {};
    Actor& actor = edit_self(slot);
    if (actor.index_position != Actor::unindexed) leave_index(actor);
    by_id_.erase(place_in(by_id_, actors_, actor.id));
    assign_fields(actor, FieldValues{});
    stirrings.placed.push_back(slot);
    vacated_.push_back(slot);
    slots_follow_ids_ = false;
}

void Scene::add_item(const Item& item) {
    if (journal.active()) journal.account(now, item.dropper, item.number, Item{}, item);
    const Items::Place place = items_.add(item);
    if (const Slot owner = find(item.owner); owner != no_slot && actors_[owner].role->loots) {
        links(owner).loot.push_back(place);
        wake(owner);
    }
}

void Scene::remove_item(Items::Place place) {
    const Item& item = items_[place];
    if (journal.active()) journal.account(now, item.dropper, item.number, item, Item{});
    if (const Slot owner = find(item.owner); owner != no_slot && actors_[owner].role->loots) {
        links(owner).loot.erase_if([&](Items::Place own) { return own == place; });
        wake(owner);
    }
    items_.remove(place);
}

void Scene::set_own_state(const SceneState& state) {
    if (journal.active()) journal.account(now, ActorId::none, 0, own_state_, state);
    own_state_ = state;
}

void Scene::end_tick() {
    if (journal.active()) journal.settle(*this);
    if (vacated_.empty()) return;
    free_slots_.insert(free_slots_.end(), vacated_.begin(), vacated_.end());
    vacated_.clear();
}

void Scene::restart(std::uint64_t seed) {
    dice = Dice(seed);
    now = {};
    free_lists_.clear();
    for (auto index = static_cast<std::uint32_t>(lists_.size() - 1); index > 0; --index) {
        lists_[index].clear();
        free_lists_.push_back(index);
    }
    for (; extras_lent_ > 0; --extras_lent_) *extras_[extras_lent_] = {};
    const auto clear = [](auto&... parts) { (parts.clear(), ...); };
    clear(events, stirrings.edited, stirrings.placed, actors_, details_, items_, npcs_, players_, retinue_, hazards_,
          by_id_, free_slots_);
    std::apply(clear, ledgers_);
    own_state_ = {};
    census_ = {};
    slots_follow_ids_ = true;
}

} // namespace npcsim
