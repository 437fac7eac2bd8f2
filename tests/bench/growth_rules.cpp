// The growth cases of the simulation itself: each feature of the rules, the AI, the bots, triggers and scripts.

#include "growth.hpp"

#include <array>

namespace npcsim::bench {
namespace {

/// Three monsters and a hunter, for `camps`.
constexpr const char* small_fight =
    "spawn.m$i = { id = $i00, npc = 1, count = 3, at = [$x, $y], spread = 4, respawn_ms = 3000 }\n"
    "players.p$i = { id = $i50, base = 'hero', count = 1, at = [$x, $y] }\n";

constexpr const char* five_scripted_hooks = R"(npc.1.script = 's'
script.s.source = '''
function on_init(self) sim.timer(1000) end
function on_timer(self) sim.set("near", #sim.enemies()) sim.timer(1000) end
function on_sight_in(self, other) sim.add_hate(other, 1) end
function on_hurt(self, attacker) sim.set("hurt", sim.get("hurt") + 1) end
function on_dead(self) sim.set_variable("dead", sim.get_variable("dead") + 1) end
''')";

constexpr const char* rotation = R"toml(
resource.mana = { max = 100, regen = 10 }
players.p = { auto_attack = true, priority = [{ skill = 'bolt' }] }
skill.bolt = { range = 5, cost.mana = 30, impact_ms = 300, effects = [{ action = 'damage', amount = 'rand(20, 40)' }] }
)toml";

Job fights_with(int count, const std::string& more, std::string changes = "") {
    return camps(count, small_fight + more, std::move(changes));
}

/// Rooms of 16 × 16 cells, each with a door in its top and left walls.
bool is_room_wall(int x, int y) { return (x % 16 == 0 && y % 16 != 3) || (y % 16 == 0 && x % 16 != 12); }

/// A binary-tree maze: each cell opens either upwards or to the left, so neighbours may be a long walk apart.
bool is_maze_wall(int x, int y) {
    if (x % 2 == y % 2) return x % 2 == 1;
    const int cell_x = (x + 1) / 2;
    const int cell_y = (y + 1) / 2;
    const bool opens_left =
        cell_y == 0 || (cell_x != 0 && ((cell_x * 7919U + cell_y * 104729U) * 2654435761U >> 13 & 1U) == 0);
    return opens_left != (x % 2 == 1);
}

Job fights_on_map(int count, bool (*is_wall)(int, int)) {
    return fights_with(count, "", "scene.a.map = 'a.map'").with("a.map", text_map(side_for(count), is_wall));
}

/// Many small scenes, each with one monster and one hunter.
Job scenes_with(int count, const std::string& more, const std::string& top = "") {
    return scenario(
        "duration = '5s'\nnpc.1.attack_max = 5\n" + top +
        each(count, "scene.s$i.size = 12\nspawn.m$i = { scene = 's$i', npc = 1, at = [5, 5], respawn_ms = 500 }\n"
                    "players.p$i = { id = $i, scene = 's$i', at = [4, 4], behavior = 'hunt', attack_max = 90 }\n" +
                        more));
}

// clang-format off
constexpr auto rule_table = std::to_array<GrowthCase>({
    {"npcs: wandering", 20'000, [](int n) { return field(n, "players.p.count = 0"); }},
    {"npcs: classic fights", 4000, [](int n) { return field(n); }},
    {"npcs: all on one cell", 3000, [](int n) { return field(n, "spawn.m.spread = 0\nplayers.p = { spread = 5, count = 20 }"); }},
    {"npcs: long run", 2500, [](int n) { return field(40, "duration = '" + std::to_string(n) + "s'"); }},
    {"npcs: many types", 400, [](int n) {
        return fights_with(n, "npc.$i0.attack_max = 9\nspawn.t$i = { npc = $i0, at = [$x, $y] }\n"); }},
    {"npcs: regeneration and fleeing", 2000, [](int n) { return field(n, "npc.1 = { regen = 5, flee_percent = 40 }"); }},
    {"npcs: leashes and walking home", 2000, [](int n) { return field(n, "npc.1 = { pursue_radius = 6, give_up_ms = 2000 }\n"
        "ai.classic = { return_by = 'walk', heal_on_return = true }"); }},
    {"npcs: tactical slots", 500, [](int n) { return field(n, "npc.1.ai = 'fierce'\nplayers.p.slots = 2"); }},
    {"npcs: calls for help", 2500, [](int n) { return field(n, "ai.classic = { calls_help = true, assist = true }"); }},
    {"npcs: guns", 2500, [](int n) { return field(n, "npc.1 = { kind = 'gun', attack_range = 8 }"); }},
    {"npcs: patrols", 300, [](int n) { return fights_with(n,
        "spawn.g$i = { npc = 1, ai = 'g', at = [$x, $y], waypoints = [[$x, $y], [$X, $y]] }\n", "ai.g.peace = 'patrol'"); }},
    {"npcs: dormant", 2500, [](int n) { return field(n, "ai.classic.wake = 'near_players'\nplayers.p.behavior = 'roam'"); }},
    {"npcs: factions at war", 1200, [](int n) { return field(n, "faction.red.enemies = ['monsters', 'players']\n"
        "npc.2 = { faction = 'red', attack_max = 30 }\nspawn.r = { npc = 2, count = $n, respawn_ms = 3000, $field }"); }},
    {"npcs: pets", 300, [](int n) { return fights_with(n,
        "spawn.pet$i = { npc = 2, master = $i50, at = [$x, $y] }\n", "npc.2 = { ai = 'loyal', attack_max = 20 }"); }},
    {"npcs: many profiles", 400, [](int n) { return fights_with(n,
        "ai.a$i.flee_percent = 10\nspawn.a$i = { npc = 1, ai = 'a$i', at = [$x, $y] }\n"); }},
    {"npcs: the AI budget", 600, [](int n) { return field(n, "rules.ai_budget = " + std::to_string(n / 50)); }},
    {"npcs: drops and loot", 2000, [](int n) { return field(n, "npc.1 = { hp = 60, exp = 5, drops = ['d'] }\n"
        "drop.d.items = [{ item = 'fang' }]\nplayers.p.behavior = 'gather'"); }},
    {"npcs: gathering", 2500, [](int n) { return field(n, "npc.1.kind = 'gather'\nplayers.p.behavior = 'gather'"); }},
    {"npcs: visits", 400, [](int n) { return camps(n, "spawn.m$i = { id = $i00, npc = 1, at = [$x, $y] }\n"
        "players.p$i = { at = [$x, $y], count = 3, behavior = 'route', visit_ms = 500, waypoints = [[$x, $y], [$X, $y]] }\n",
        "npc.1.kind = 'service'"); }},

    {"skills: casters warming up", 1500, [](int n) { return field(n, "npc.1.skills = ['w']\nskill.w.warmup_ms = 900"); }},
    {"skills: radius and taunt", 2000, [](int n) { return field(n, "npc.1.skills = ['r']\nplayers.p.skills = ['t']\n"
        "skill = { r.radius = 3, t = { taunt = true, cooldown_ms = 2000 } }"); }},
    {"skills: areas", 300, [](int n) { return field(n, "npc.1.skills = ['a']\n"
        "skill.a = { target = 'ground', area = { radius = 1, life_ms = 5000 } }"); }},
    {"skills: summons", 700, [](int n) { return field(n, "npc.1.skills = ['s', 'b']\nnpc.2 = { hp = 30, attack_max = 3 }\n"
        "skill = { b = {}, s = { target = 'self', cooldown_ms = 4000, summon = { npc = 2, max = 2 } } }"); }},
    {"skills: NPC healers", 500, [](int n) { return field(n, "npc.1 = { skills = ['h', 'b'], ai = 'fierce' }\n"
        "skill = { b = {}, h = { target = 'ally', heal = 20, range = 6, cooldown_ms = 2000 } }"); }},
    {"skills: statuses over time", 1000, [](int n) { return field(n, "npc.1.skills = ['p']\nplayers.p.skills = ['s']\n"
        "skill = { p.status = 'p', s.status = 's' }\nstatus.s = { effect = 'slow', percent = 50 }\n"
        "status.p = { effect = 'damage', amount = 2, duration_ms = 4000, stacking = 'stack' }"); }},
    // The fight grows with the unused rows, so that a search through them shows as quadratic.
    {"skills: unused skills", 400, [](int n) { return field(n, "npc.1 = { ai = 'fierce', skills = ['z'] }\n"
        "players.p.dodge_percent = 50\nskill.z = { warmup_ms = 500, radius = 1 }\n" + each(n, "[skill.k$i]\n")); }},
    {"skills: unused statuses", 800, [](int n) { return field(n, "npc.1.skills = ['z']\nskill.z.status = 'z'\n"
        "status.z = { effect = 'slow', percent = 50 }\n" + each(n, "[status.k$i]\neffect = 'stun'\n")); }},
    {"skills: many on one type", 300, [](int n) { return field(40, "npc.1.ai = 'fierce'\nnpc.1.skills = [" + each(n, "'k$i',") +
        "]\n" + each(n, "[skill.k$i]\ncooldown_ms = 5000\n")); }},

    {"bots: dodging", 200, [](int n) { return field(n, "npc.1.skills = ['a']\nplayers.p.dodge_percent = 50\n"
        "skill.a = { target = 'ground', area = { radius = 1, life_ms = 5000 } }"); }},
    {"bots: kiting, resting and reacting", 1000, [](int n) { return field(n,
        "players.p = { behavior = 'kite', attack_range = 6, reaction_ms = 200, rest_percent = 99, rest_regen = 20 }"); }},
    {"bots: idle in one party", 2000, [](int n) { return field(n, "spawn.m.count = 0\nplayers.p = { party = 'all', count = $n }"); }},
    {"bots: idle in many parties", 300, [](int n) { return camps(n,
        "players.p$i = { base = 'hero', count = 5, party = 'p$i', at = [$x, $y], spread = 4 }\n"); }},
    {"bots: fighting in one party", 600, [](int n) { return field(n, "players.p.party = 'all'"); }},
    {"bots: healers in one party", 400, [](int n) { return field(n, "players.p.party = 'all'\n"
        "players.h = { base = 'hero', behavior = 'heal', party = 'all', skills = ['h'], count = $q, $field }\n"
        "skill.h = { target = 'ally', heal = 20, range = 6, heal_below_percent = 100 }"); }},
    {"bots: tanks and healers in many parties", 150, [](int n) { return fights_with(n,
        "players.t$i = { base = 'hero', count = 1, behavior = 'tank', party = 'p$i', at = [$x, $y] }\n"
        "players.h$i = { base = 'hero', count = 1, behavior = 'heal', party = 'p$i', skills = ['h'], at = [$x, $y] }\n",
        "skill.h = { target = 'ally', heal = 20, range = 6, heal_below_percent = 100 }"); }},

    {"world: rooms", 400, [](int n) { return fights_on_map(n, is_room_wall); }},
    {"world: mazes", 40, [](int n) { return fights_on_map(n, is_maze_wall); }},
    {"world: safe zones", 300, [](int n) { return fights_with(n, "", "scene.a.safe = [" + each(n, "[$x, $y, 2, 2],") + "]"); }},
    {"world: view traffic", 600, [](int n) { return field(n, "rules.view_traffic = true"); }},
    {"world: many scenes", 500, [](int n) { return scenes_with(n, ""); }},
    {"world: teleports between scenes", 500, [](int n) { return scenes_with(n,
        "", "scene.s0.size = 12\ncommand = [" + each(n, "{ time = '$ims', id = $i, action = 'teleport', scene = 's$h', to = [1, 1] },") + "]\n"); }},
    {"world: commands", 300, [](int n) { return fights_with(n, "", each(n,
        "[[command]]\ntime = '1s'\nid = $i50\naction = 'attack'\ntarget = $i00\n[[command]]\ntime = '5s'\nid = $i50\n"
        "action = 'logout'\n[[command]]\ntime = '6s'\nid = $i50\naction = 'login'\n[[command]]\ntime = '9s'\nid = $i01\naction = 'kill'\n")); }},

    {"triggers: spawning under max_objects", 2000, [](int n) { return field(n, "duration = '5s'\nplayers.p.count = 0\n"
        "scene.a.max_objects = $n0\ntrigger.t = { every_ms = 1000, then = [{ action = 'spawn', spawn = 'm', count = $q }] }"); }},
    {"triggers: waves", 800, [](int n) { return field(n, "spawn.m.count = 0\nnpc.1 = { hp = 40, life_ms = 2000 }\n"
        "trigger.t = { every_ms = 2500, then = [{ action = 'next_wave' }, { action = 'spawn', spawn = 'm', count = $n }] }\n"
        "trigger.c = { repeat = true, when = [{ condition = 'wave_cleared' }], then = [{ action = 'set_variable', variable = 'v', add = 1 }] }"); }},
    {"triggers: one wave after another", 1000, [](int n) { return field(40, "duration = '" + std::to_string(n) + "s'\n"
        "trigger.t = { every_ms = 1000, then = [{ action = 'next_wave' }, { action = 'spawn', spawn = 'm', count = 4 }] }\nnpc.1.life_ms = 900"); }},
    {"triggers: areas", 200, [](int n) { return fights_with(n, "trigger.t$i = { repeat = true, "
        "when = [{ condition = 'player_enters', area = [$x, $y, 4, 4] }], then = [{ action = 'set_variable', variable = 'v$i', add = 1 }] }\n"); }},
    {"triggers: boss phases", 200, [](int n) { return fights_with(n, "trigger.t$i = { repeat = true, "
        "when = [{ condition = 'hp_below', id = $i00, percent = 50 }], then = [{ action = 'set_ai', id = $i00, ai = 'fierce' }] }\n"); }},
    {"triggers: deaths of many types", 200, [](int n) { return fights_with(n, "npc.$i0.hp = 40\n"
        "spawn.t$i = { npc = $i0, at = [$x, $y], respawn_ms = 2000 }\n"
        "trigger.t$i = { repeat = true, when = [{ condition = 'dead', npc = $i0 }], then = [{ action = 'flee', npc = $i0 }] }\n"); }},
    {"triggers: by scenes", 400, [](int n) { return scenes_with(n,
        "trigger.t$i = { scene = 's$i', when = [{ condition = 'dead', npc = 1 }], then = [{ action = 'next_wave' }] }\n"
        "trigger.u$i = { scene = 's$i', when = [{ condition = 'dead', npc = 1, count = 99 }], then = [{ action = 'win' }] }\n"); }},

    {"combat: rotations and resources", 1000, [](int n) { return field(n, rotation); }},
    {"combat: modifiers and reactions", 1000, [](int n) { return field(n, "npc.1.passives = ['thorns']\n"
        "status.thorns.reactions = [{ when = 'is_hit', action = 'status', status = 'sore' }]\n"
        "status.sore = { stacking = 'stack', per_source = true, modifiers = { attack_ms = '+20' } }"); }},
    {"combat: conditions on neighbours", 1000, [](int n) { return field(n, "skill.sweep.radius = 2\n"
        "players.p.priority = [{ skill = 'sweep', if = 'target.allies_within(2) > 0 and target.hp_percent < 90' }]"); }},
    {"combat: types with formulas", 200, [](int n) { return fights_with(n,
        "npc.$i0 = { level = $i, hp = '50 + level ^ 1.5', priority = [{ skill = 'k$i', if = 'hp < $i' }] }\n"
        "skill.k$i.effects = [{ action = 'damage', amount = 'level' }]\nspawn.t$i = { npc = $i0, at = [$x, $y] }\n"); }},

    {"scripts: scripted NPCs", 200, [](int n) { return field(n, five_scripted_hooks); }},
    {"scripts: formulas", 400, [](int n) { return field(n,
        "rules.formulas = 'f'\nscript.f.source = 'function damage(a, v, blow) return blow.roll end'"); }},
    {"scripts: scripted scenes", 150, [](int n) { return scenes_with(n, "", "npc.1.script = 'a.lua'\n").with("a.lua", "function on_init(self) end"); }},
    {"scripts: many scripts", 100, [](int n) { return fights_with(n, "script.s$i.source = 'function on_hurt() sim.set(\"v$i\", 1) end'\n"
        "npc.$i0.script = 's$i'\nspawn.s$i = { npc = $i0, at = [$x, $y] }\n"); }},
});
// clang-format on

} // namespace

std::span<const GrowthCase> rule_cases() { return rule_table; }

} // namespace npcsim::bench
