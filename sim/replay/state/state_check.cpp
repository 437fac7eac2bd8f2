#include "replay/state/state_check.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace npcsim {
namespace {

[[noreturn]] void refuse_state(ActorId id, std::string_view problem) {
    const std::string subject = id == ActorId::none ? "a scene" : fmt::format("actor {}", number_of(id));
    throw InputError(fmt::format("the saved state does not fit the scenario: {} {}", subject, problem));
}

template <class Record, class T> bool is_in_range(const T& value) {
    constexpr bool may_be_negative =
        Record::record_kind == RecordKind::script_variable || Record::record_kind == RecordKind::variable ||
        Record::record_kind == RecordKind::stat || Record::record_kind == RecordKind::modifier ||
        Record::record_kind == RecordKind::in_flight;
    if constexpr (std::is_same_v<T, decltype(Cell::x)>) return value >= 0 && value < max_map_side;
    else if constexpr (std::is_signed_v<T>)
        return std::int64_t{value} <= max_amount && value >= (may_be_negative ? -max_amount : 0);
    else if constexpr (requires { words_for(value); }) return index_of(value) < count_of<T>;
    else return true;
}

void check_ranges(const Scene& scene) {
    each_state_record(scene, []<class Record>(ActorId id, std::uint32_t, const Record& record) {
        Record::fields(record, [&](unsigned, const char* name, const auto& value) {
            // The number of a type with a text id is below 0.
            const bool is_type = Record::record_kind == RecordKind::cold_state && std::string_view(name) == "npc";
            if (!is_type && !is_in_range<Record>(value)) refuse_state(id, fmt::format("has an impossible {}", name));
        });
    });
}

bool state_suits(const Actor& actor) {
    if (actor.role->is_player()) return actor.state != State::none && !is_npc_state(actor.state);
    if (actor.offline || !is_npc_state(actor.state)) return false;
    if (actor.state == State::area) return actor.role->area != nullptr;
    return actor.state != State::wait_relive || !is_dynamic(actor.id);
}

/// In other states the aim is left over, perhaps from another scene.
bool aim_suits(const Scene& scene, const Actor& actor, Cell aim) {
    switch (actor.state) {
    case State::walk_home: return !actor.alive() || scene.grid.has_open(aim);
    case State::npc_roam: return actor.due || scene.grid.bounds().contains(aim);
    case State::roam:
    case State::ordered_move:
    case State::ordered_cast_at_cell: return scene.grid.bounds().contains(aim);
    default: return true;
    }
}

void check_combat_lists(const Scene& scene, const Actor& actor, const CombatListState& combat_lists) {
    for (const HateEntry& entry : combat_lists.hate) {
        const Actor& enemy = scene.actor(entry.handle);
        if (entry.order == 0 || !actor.present() || !enemy.present() || enemy.role->area != nullptr)
            refuse_state(actor.id, "hates where it cannot");
    }
    for (const IgnoreEntry& entry : combat_lists.ignore_list) {
        if (!entry.since) refuse_state(actor.id, "shuns somebody since no time");
    }
    for (const Credit& credit : combat_lists.credits) {
        if (credit.damage == 0) refuse_state(actor.id, "gives credit for no damage");
    }
}

/// A share is either stacks or time, and the latest source keeps at least one stack.
void check_status_shares(const Actor& actor, const OptionalState& optional_state) {
    std::map<Name, std::uint64_t> shared_stacks;
    for (const StatusShare& share : optional_state.status_shares) {
        const StatusInstance* instance = optional_state.statuses.find(share.status);
        shared_stacks[share.status] += share.stacks;
        if (instance == nullptr || (share.stacks > 0) == static_cast<bool>(share.until) ||
            share.until > instance->until || shared_stacks[share.status] >= instance->stacks)
            refuse_state(actor.id, "has an impossible share of a status");
    }
}

void check_optional_state(const Scene& scene, const Actor& actor, const OptionalState& optional_state) {
    if (optional_state.tactics.anchored && !scene.grid.has_open(optional_state.tactics.anchor))
        refuse_state(actor.id, "began its fight on a blocked cell");
    if (!scene.grid.bounds().contains(optional_state.combat_slot.position))
        refuse_state(actor.id, "makes for a cell off the map");
    for (const StatusInstance& instance : optional_state.statuses) {
        if (instance.stacks > max_number) refuse_state(actor.id, "has impossible stacks");
        if (instance.percent > factor_range.max || instance.number >= max_status_sources)
            refuse_state(actor.id, "has an impossible status");
    }
    for (const InFlight& flight : optional_state.in_flight) {
        const Effect& effect = *scene.content.named<Effect>(flight.effect);
        const bool may_be_negative = effect.is(EffectAction::hate) || effect.is(EffectAction::resource);
        const bool fits_a_timer = flight.amount <= max_number || may_be_negative || effect.is(EffectAction::damage) ||
                                  effect.is(EffectAction::heal);
        if (effect.is(EffectAction::cast) || (flight.amount < 0 && !may_be_negative) || !fits_a_timer ||
            flight.detail < 0)
            refuse_state(actor.id, "is about to be hit by an impossible effect");
    }
    check_status_shares(actor, optional_state);
    if (optional_state.tactics.paused_since > scene.now)
        refuse_state(actor.id, "has been unable to act since the future");
    if (optional_state.identity.corpse_removed && (actor.alive() || !is_dynamic(actor.id)))
        refuse_state(actor.id, "has no corpse to remove");
}

} // namespace

void check_restored(const World& world) {
    std::set<ActorId> travellers;
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        const Scene& scene = world.scene(index);
        check_ranges(scene);
        for (const ActorHandle handle : scene.by_id()) {
            const Actor& actor = scene.actor(handle);
            if (!state_suits(actor)) refuse_state(actor.id, "is in a state that is not for its kind");
            if (!aim_suits(scene, actor, scene.cold_state(handle).aim))
                refuse_state(actor.id, "makes for a cell off the map");
            const bool may_travel =
                actor.role->is_player() || (!is_dynamic(actor.id) && scene.master_of(handle) != ActorId::none);
            if (may_travel && !travellers.insert(actor.id).second) refuse_state(actor.id, "is in two scenes");
            check_combat_lists(scene, actor, scene.combat_lists(handle));
            check_optional_state(scene, actor, scene.optional_state(handle));
        }
    }
}

} // namespace npcsim
