#include "fuzz/worlds.hpp"

#include <array>

namespace npcsim::fuzz {
namespace {

/// A duel that uses a formula of every kind within a few ticks.
constexpr std::string_view formula_duel = R"(
tick_ms = 250
scene.yard.size = 8
rules.damage_type = 'blunt'
stat = { agi.default = 10, '攻击'.formula = 'level * 3', element.values = ['fire', 'ice'] }
lookup.grid = { default = 1, rows = { fire = { ice = 2 } } }
lookup.curve = { between = 'linear', rows = { 1 = 10, 9 = 90 } }
resource.mana = { max = 50, regen = 1 }
formula = { luck = 'rand(1, 6)', armour = '1 + target.defense' }
damage_type.blunt.outcomes = [{ name = 'crit', percent = 30 }]
status.venom = { duration_ms = 2000, effects = [{ action = 'damage', amount = 1 }] }
skill.bite = { status = 'venom', cooldown_ms = 500, values = { power = 2 } }
npc.1 = { attack_max = 5, attack_ms = 250, priority = [{ skill = 'bite' }] }
spawn.wolf = { npc = 1, at = [1, 1] }
players.hero = { at = [2, 1], behavior = 'hunt', attack_max = 5, hp = 900 }
)";

/// The keys that take the input, each of which allows other names.
constexpr std::array<std::array<const char*, 3>, 9> formula_keys{{{"damage_type", "blunt", "damage"},
                                                                  {"npc", "1", "hp"},
                                                                  {"npc", "1", "attack_range"},
                                                                  {"stat", "agi", "default"},
                                                                  {"resource", "mana", "regen"},
                                                                  {"skill", "bite", "requires"},
                                                                  {"skill", "bite", "radius"},
                                                                  {"status", "venom", "until"},
                                                                  {"status", "venom", "absorb"}}};

void run_formula(std::string_view input) {
    const auto& [table, row, key] = formula_keys.at(input.size() % formula_keys.size());
    const Value tree = Value::Object{{table, Value::Object{{row, Value::Object{{key, Value(std::string(input))}}}}}};
    Diagnostics diagnostics;
    exercise(formula_duel, layer_from_tree(tree, Origin::of("input.toml"), diagnostics), {}, diagnostics);
}

Seeds formula_seeds() {
    Seeds seeds;
    for (const char* text :
         {"50 + 12 * level ^ 1.5 - 攻击 // 2 % 7", "base * if(outcome == 'crit', 2, 1) / armour + luck",
          "clamp(min(agi, 3), max(1, 2), floor(ceil(round(abs(-sqrt(log(exp(4))))))))",
          "lookup(grid, element, target.element) * lookup(curve, level)", "chance(50) and not rand(0, 2) or hp <= 9",
          "stacks(venom) + target.remains_ms(venom) > ready_in_ms(bite)",
          "enemies_within(3) != allies_within(distance)",
          "time_ms >= 900 and fight_ms < skill.cooldown_ms * skill.values.power",
          "master.mana / max_mana + variable(v)"}) {
        for (std::size_t spaces = 0; spaces < formula_keys.size(); ++spaces)
            seeds.push_back(text + std::string(spaces, ' '));
    }
    return seeds;
}

} // namespace

Target formula_target() { return {"formula", run_formula, formula_seeds}; }

} // namespace npcsim::fuzz
