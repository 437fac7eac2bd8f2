#pragma once

#include "content/trigger.hpp"
#include "rules/combat/state.hpp"
#include "rules/combat_slots/state.hpp"
#include "rules/death/state.hpp"
#include "rules/effects/state.hpp"
#include "rules/interactions/state.hpp"
#include "rules/skills/state.hpp"
#include "rules/statuses/state.hpp"
#include "script/state.hpp"

#include <set>
#include <vector>

namespace npcsim {

/// What actors decided in the first half of a tick, to be applied in the second half. Actors decide in the order of
/// their ids, so each list is already in that order. Their steps are in `Walks`.
struct Intents {
    std::vector<ActorHandle> new_targets;
    std::vector<Recovery> recoveries;
    /// Effects, by when they are applied. Those of support skills come before any damage.
    std::vector<Impact> support;
    std::vector<Impact> hits;
    std::vector<Impact> displacements;
    std::vector<StatusEnd> status_ends;
    std::vector<ActorHandle> channel_ends;
    std::vector<ActorHandle> expiries;
    std::vector<Pickup> pickups;
    std::vector<ActorHandle> drops;
    std::vector<ActorHandle> recycles;
    std::vector<ActorHandle> respawns;
    std::vector<ActorHandle> returns; // NPCs that have begun a return

    std::vector<ActorHandle> evade_resets;

    std::vector<SkillCast> warmups;
    std::vector<SlotRequest> slot_requests;
    std::vector<Interaction> interactions;
    std::vector<Impact> summon_requests;
    std::vector<TriggerAction> actions;
    std::set<ActorHandle> removals; // their order has no effect

    [[nodiscard]] bool has_effects() const {
        return !support.empty() || !hits.empty() || !displacements.empty() || !summon_requests.empty();
    }

    /// Calls `visit` with each list that a living actor's decision can add to.
    void each_decided(auto&& visit) {
        visit(new_targets), visit(recoveries), visit(hits), visit(returns);
        visit(evade_resets), visit(support), visit(displacements), visit(warmups), visit(slot_requests),
            visit(summon_requests);
    }
};

/// Tells an actor's AI what has happened. Rules send notices, and never set an AI state themselves.
struct Notice {
    enum class Kind : std::uint8_t { hurt, made_kill, ally_hurt, master_hurt, died };

    Kind kind = Kind::hurt;
    ActorHandle handle = no_actor;
    ActorHandle other = no_actor; // the victim of the kill, the killer, or the attacker unless it hit in a past life
    ActorHandle ally = no_actor;
};

} // namespace npcsim
