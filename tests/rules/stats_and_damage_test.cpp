#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::stats_and_damage_test {
namespace {

using enum EventKind;

/// The wolf is beside the bait, and bites in ticks 2, 22, 42 and so on.
const std::string toe_to_toe = "players.bait.at = [5, 4]\n";

/// The wolf's bites have the damage type `t`, which `members` describe.
std::string typed(const std::string& members) {
    return toe_to_toe + "rules.damage_type = 't'\ndamage_type.t = { " + members + " }\n";
}

/// The damage of the wolf's first bite, if the damage formula is `formula`.
std::int64_t damage_of(const std::string& formula, const std::string& more = "") {
    return Story(typed("damage = \"" + formula + '"') + more).run_to(2).amounts(attack, wolf).at(0);
}

/// The wolf bites in each of 600 ticks.
std::vector<Event> many_bites(const std::string& toml) {
    return Story(toml + "npc.1.attack_ms = 50\n").run_to(601).events(attack, wolf);
}

std::size_t count_of_outcome(const std::vector<Event>& bites, const char* outcome) {
    return std::count_if(bites.begin(), bites.end(), [&](const Event& one) { return one.detail == name_of(outcome); });
}

} // namespace

TEST_CASE("an actor's keys and stats are worked out from its other keys and stats") {
    Story story("npc.1 = { level = 16, hp = '50 + 12 * level ^ 1.5', defense = 'flee * 1.15', stats.agi = 84 }\n"
                "stat.agi.default = 1\nstat.flee.formula = 'level + agi'\nplayers.bait.defense = 'flee'\n");
    story.run_to(1);
    CHECK(story.actor(wolf).hp == 50 + 12 * 64);
    CHECK(story.actor(wolf).stats().defense == 115);
    CHECK(story.actor(bait).stats().defense == 2);
}

TEST_CASE("an actor's own value beats a derived stat, and a declared name beats a built-in one") {
    CHECK(damage_of("flee", "stat.flee.formula = 'level + 5'\nnpc.1.stats.flee = 40") == 40);
    CHECK(damage_of("distance", "stat.distance.default = 77") == 77);
    CHECK(damage_of("攻击 - target.防御", "stat.'攻击'.default = 30\nstat.'防御'.default = 12") == 18);
}

TEST_CASE("a formula reads both actors and the moment") {
    CHECK(damage_of("base") == 10);
    CHECK(damage_of("target.max_hp / 1000 + hp_percent") == 1000 + 100);
    CHECK(damage_of("is_player * 10 + target.is_player") == 1);
    CHECK(damage_of("if(rank == 'boss', 9, 1)", "npc.1.rank = 'boss'") == 9);
    CHECK(damage_of("time_ms + distance") == 2 * 50 + 1);
    CHECK(damage_of("enemies_within(1) * 10 + target.allies_within(0)", "players.bait.count = 3") == 32);
    CHECK(damage_of("master.level + 3") == 3);
    CHECK(damage_of("master.level + 3", "spawn.wolf.master = 101\nnpc.2 = { level = 40, alert_radius = 0 }\n"
                                        "spawn.boss = { id = 101, npc = 2, at = [1, 1] }") == 43);
    CHECK(damage_of("variable(rage)", action_at(50, "'set_variable', variable = 'rage', value = 6")) == 6);
}

TEST_CASE("damage is rounded down and is never below 0") {
    CHECK(damage_of("base * 0.79") == 7);
    CHECK(damage_of("100 * 1.15") == 115);
    CHECK(damage_of("base - 25") == 0);
}

TEST_CASE("a lookup finds its cell by words and by numbers") {
    const std::string tables = "stat.element.values = ['plain', 'fire', 'water']\nnpc.1.stats.element = 'water'\n"
                               "lookup.grid = { default = 100, rows = { water = { fire = 200 } } }\n"
                               "lookup.curve = { between = 'linear', rows = { 1 = 10, 11 = 110 } }\n";
    const std::string by_element = "base * lookup(grid, element, target.element) / 100";
    CHECK(damage_of(by_element, tables) == 10);
    CHECK(damage_of(by_element, tables + "players.bait.stats.element = 'fire'") == 20);
    CHECK(damage_of("lookup(curve, level)", tables + "npc.1.level = 4") == 40);
}

TEST_CASE("one table rolls one die over all outcomes, and in turn rolls a die for each") {
    const std::string outcomes = "outcomes = [{ name = 'dodge', percent = 30, hits = false }, { name = 'crit', percent "
                                 "= 50 }], damage = \"base * if(outcome == 'crit', 2, 1)\"";
    for (const auto& [roll, crit] : {std::pair("one_table", 0.5), {"in_turn", 0.7 * 0.5}}) {
        const std::vector<Event> bites = many_bites(typed(outcomes + ", roll = '" + roll + "'"));
        CHECK(is_likely(count_of_outcome(bites, "dodge"), bites.size(), 0.3));
        CHECK(is_likely(count_of_outcome(bites, "crit"), bites.size(), crit));
        CHECK(std::all_of(bites.begin(), bites.end(), [](const Event& bite) {
            return bite.amount == (bite.detail == name_of("dodge") ? 0 : bite.detail == name_of("crit") ? 20 : 10);
        }));
    }
}

TEST_CASE("two readers of a named part see the same dice, also in different formulas") {
    const std::vector<Event> bites =
        many_bites(typed("outcomes = [{ name = 'high', percent = '100 * (luck > 3)' }], damage = 'luck * 11'") +
                   "formula.luck = 'rand(1, 6)'\n");
    std::set<std::int64_t> amounts;
    for (const Event& bite : bites) amounts.insert(bite.detail == name_of("high") ? bite.amount : -bite.amount);
    CHECK(amounts == std::set<std::int64_t>{-33, -22, -11, 44, 55, 66});
}

TEST_CASE("an edit of one formula moves no other formula's luck") {
    const auto damages = [](const std::string& percent) {
        return Story(typed("outcomes = [{ name = 'x', percent = '" + percent + "' }], damage = 'rand(1, 1000)'"))
            .run_to(200)
            .amounts(attack, wolf);
    };
    CHECK(damages("10") == damages("rand(1, 9) + rand(1, 9)"));
}

TEST_CASE("a damage type can restate the built-in rule") {
    const std::string fight = "npc.1.attack_max = 30\nplayers.bait.defense = 14\n";
    CHECK(Story(typed("damage = 'max(base - target.defense, 1)'") + fight).run_to(600).amounts(attack, wolf) ==
          Story(toe_to_toe + fight).run_to(600).amounts(attack, wolf));
}

TEST_CASE("a skill has its own damage type and values") {
    Story story(typed("damage = 1") + "damage_type.magic.damage = 'base * skill.values.boost + skill.cooldown_ms'\n"
                                      "skill.bolt = { damage_type = 'magic', values.boost = 3, power_percent = 200, "
                                      "cooldown_ms = 5000 }\nnpc.1.priority = [{ skill = 'bolt' }]");
    CHECK(story.run_to(22).amounts(attack, wolf) == Numbers{20 * 3 + 5000, 1});
}

TEST_CASE("a division by zero stops the run, and names the formula, the actor and the tick") {
    CHECK_THROWS_WITH(damage_of("base / target.defense"), NPCSIM_CONTAINS("damage_type.t.damage") &&
                                                              NPCSIM_CONTAINS("divides by zero") &&
                                                              NPCSIM_CONTAINS("100") && NPCSIM_CONTAINS("tick 2"));
}

TEST_CASE("a respawn time that is a formula is rolled at each death") {
    Story story("npc.1 = { life_ms = 50, alert_radius = 0 }\nrules.death_all_at_once = true\n"
                "spawn.wolf.respawn_ms = '1000 * rand(1, 3)'");
    const Numbers deaths = story.run_to(2000).ticks(death, wolf);
    std::set<std::int64_t> gaps;
    for (std::size_t i = 1; i < deaths.size(); ++i) gaps.insert((deaths[i] - deaths[i - 1]) / 20);
    CHECK(gaps == std::set<std::int64_t>{1, 2, 3});
}

TEST_CASE("with exact timers, a rate does not depend on the tick") {
    for (const int tick_ms : {50, 250}) {
        const std::string fight = toe_to_toe + "npc.1.attack_ms = 910\ntick_ms = " + std::to_string(tick_ms) + '\n';
        const auto bites = [&](const std::string& more) {
            return Story(fight + more).run_to(2 + 18'200 / tick_ms + 1).ticks(attack, wolf).size();
        };
        CHECK(bites("rules.exact_timers = true") == 21);
        CHECK(bites("rules.exact_timers = true\nnpc.1.passives = ['quick']\n"
                    "status.quick = { effect = 'haste', percent = 110 }") == 23);
        const int rounded = (910 + tick_ms - 1) / tick_ms * tick_ms;
        CHECK(bites("") == static_cast<std::size_t>(1 + 18'200 / rounded));
    }
}

TEST_CASE("with exact timers, the rate of casts does not depend on the tick") {
    for (const int tick_ms : {50, 100}) {
        // The first use is in tick 2, and 18.2 seconds are 20 times 910 ms.
        const auto uses_and_hits = [&](const std::string& members) {
            Story story(toe_to_toe + "rules.exact_timers = true\nnpc.1.priority = [{ skill = 'k' }]\ntick_ms = " +
                        std::to_string(tick_ms) + "\nskill.k = { " + members + " }");
            story.run_to(2 + 18'200 / tick_ms);
            return Numbers{std::ssize(story.ticks(cast, wolf)), std::ssize(story.ticks(attack, wolf))};
        };
        CHECK(uses_and_hits("warmup_ms = 910, recover_ms = 910") == Numbers{21, 20});
        CHECK(uses_and_hits("warmup_ms = 910, recover_ms = 300") == Numbers{21, 20});
        CHECK(uses_and_hits("warmup_ms = 890, recover_ms = 910") == Numbers{21, 20});
        CHECK(uses_and_hits("warmup_ms = 210, channel_ms = 700, pulse_ms = 350, recover_ms = 300") == Numbers{21, 40});
    }
}

} // namespace npcsim::testing::stats_and_damage_test
