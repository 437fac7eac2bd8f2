#pragma once

#include "core/words.hpp"

#include <cstdint>

namespace npcsim {

/// What an actor is doing. The numbers are hashed, so new states go at the end.
enum class State : std::uint8_t {
    none,
    idle,
    wander,
    chase,
    attack,
    flee,
    go_home,
    artillery,
    death_action,
    drop,
    check_recycle,
    recycle,
    wait_relive,
    // Players only.
    stand,
    roam,
    fight,
    loot,
    rest,
    dead,
    ordered_move,
    ordered_attack,
    ordered_cast,
    ordered_cast_at_cell,
    ordered_stop,
    ordered_visit,
    ordered_support,
    heal,
    route,
    interaction,
    // More NPC states.
    dormant,
    npc_roam,
    patrol,
    npc_stand,
    follow,
    detour,
    wait,
    walk_home,
    standby,
    chat,
    area,
};

/// States that look the same to a designer share a name. For example, a gun never leaves "idle".
constexpr auto words_for(State) {
    return words("none", "idle", "wander", "chase", "attack", "flee", "return", "idle", "death_action", "drop",
                 "check_recycle", "recycle", "wait_relive", "stand", "roam", "fight", "loot", "rest", "dead",
                 "told_to_move", "told_to_attack", "told_to_cast", "told_to_cast_at_cell", "told_to_stop",
                 "told_to_visit", "told_to_aid", "heal", "route", "errand", "dormant", "roam", "patrol", "stand",
                 "follow", "detour", "wait", "return", "idle", "chat", "idle");
}

constexpr bool is_npc_state(State state) {
    return (state > State::none && state < State::stand) || state >= State::dormant;
}

constexpr bool in_death_cycle(State state) { return state >= State::death_action && state <= State::wait_relive; }

/// Why a state changed, or why a warm-up fizzled. Recordings hold the numbers, so new reasons go at the end.
enum class Reason : std::uint8_t {
    none,
    awake,
    has_enemy,
    player_in_sight,
    enemy_out_of_reach,
    in_range,
    out_of_range,
    no_enemy,
    leashed,
    gave_up,
    low_hp,
    flee_over,
    cornered,
    at_home,
    died,
    next_step,
    no_respawn,
    will_respawn,
    npc_in_sight,
    ally_hurt,
    master_fights,
    player_near,
    no_player_near,
    line_blocked,
    no_slot_yet,
    pursuit_timeout,
    visited,
    visitors_left,
    changed,
    despawned,
    // Only for a fizzle.
    target_gone,
    safe_zone,
    no_effect,
    // Only for a change to a pool.
    regeneration,
};

constexpr auto words_for(Reason) {
    return words("none", "awake", "has_enemy", "player_in_sight", "enemy_out_of_reach", "in_range", "out_of_range",
                 "no_enemy", "leashed", "gave_up", "low_hp", "flee_over", "cornered", "at_home", "died", "next_step",
                 "no_respawn", "will_respawn", "npc_in_sight", "ally_hurt", "master_fights", "player_near",
                 "no_player_near", "line_blocked", "no_slot", "pursuit_timeout", "visited", "guests_left", "changed",
                 "despawned", "target_gone", "safe_zone", "no_effect", "regeneration");
}

} // namespace npcsim
