#include "core/error.hpp"
#include "metrics/metrics.hpp"
#include "settings/schema/coerce.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::extremes_test {
namespace {

/// A world in which everybody can reach everybody. It has a row of every table and an entry for every numeric member.
constexpr const char* brawl = R"(
command = [{ time = "300ms", id = 1, action = "move", to = [5, 5] }, { time = "600ms", id = 1, action = "attack", target = 100 }]
rules = { view_traffic = true, regen_ms = 100 }
scene.pit = { size = 12, safe = [[11, 11, 1, 1]] }
job.guard = {}
ai.clever = { base = "fierce", calls_help = true, assist = true, leash = "region" }
drop.hoard.items = [{ item = "coin", count = 2, chance_per_10000 = 9000, rebirth = 0 }]
status.burn = { effect = "damage", amount = 3, stacking = "stack" }
status.rage = { effect = "attack", percent = 150, stacking = "stack" }
status.rush = { effect = "haste", percent = 150, stacking = "stack" }
status.mire = { effect = "slow", percent = 50, stacking = "extend" }
status.wall = { effect = "defense", percent = 150, stacking = "stack" }
skill.burn = { status = "burn", taunt = true }
skill.mire = { status = "mire", radius = 2, area.life_ms = 2000 }
skill.rage = { target = "self", status = "rage" }
skill.rush = { target = "self", status = "rush" }
skill.mend = { target = "ally", heal = 9, status = "wall" }
skill.call = { summon.npc = 2, cooldown_ms = 1000 }
npc.1 = { hp = 60, regen = 1, attack_max = 9, attack_ms = 100, exp = 7, ai = "clever", drops = ["hoard"], skills = ["burn", "mire", "rage", "rush", "call"] }
npc.2 = { hp = 9, attack_max = 5, attack_ms = 100, exp = 1, flee_percent = 50, drops = ["hoard"] }
npc.3 = { kind = "gun", attack_max = 5, attack_range = 6, attack_ms = 200 }
npc.4.kind = "gather"
npc.5.kind = "service"
spawn.chief = { id = 100, npc = 1, at = [4, 4], respawn_ms = 200 }
spawn.imp = { npc = 2, at = [5, 4], respawn_ms = 200 }
spawn.gun = { npc = 3, at = [2, 2] }
spawn.herb = { npc = 4, at = [7, 7] }
spawn.shop = { npc = 5, at = [8, 7] }
players.tank = { id = 1, behavior = "tank", job = "guard", party = "a", at = [4, 5], attack_max = 20, attack_ms = 100, respawn_ms = 200, skills = ["burn", "rage", "rush"] }
players.healer = { behavior = "heal", party = "a", at = [3, 6], attack_max = 3, attack_ms = 100, skills = ["mend"] }
players.kiter = { behavior = "kite", at = [6, 6], attack_max = 9, attack_range = 4, attack_ms = 100, dodge_percent = 50, skills = ["mire"] }
players.picker = { behavior = "gather", at = [7, 8] }
players.walker = { behavior = "route", at = [8, 8], waypoints = [[8, 7], [9, 9]] }

[trigger.clock]
every_ms = 400
when = [{ condition = "time", time = "100ms" }]
then = [{ action = "set_variable", variable = "n", add = 1 }, { action = "add_hate", id = 100, target = 1, value = 5 }]
[trigger.count]
when = [{ condition = "variable", variable = "n", min = 0, max = 9 }, { condition = "hp_below", id = 100, percent = 90 }]
then = [{ action = "spawn", npc = 2, count = 2, at = [1, 1], spread = 1 }, { action = "set_variable", variable = "m", value = 1 }]
[trigger.rest]
when = [{ condition = "dead", npc = 2, count = 1 }, { condition = "wave_cleared", wave = 0 },
        { condition = "variable", variable = "m", equals = 1 }, { condition = "player_enters", area = [0, 0, 3, 3] }]
then = [{ action = "next_wave" }]
)";

/// A layer on the brawl in which every kind of list has every numeric member.
std::string brawl_with_effects() {
    const auto effects = [](const char* more) {
        std::string list;
        for (const char* effect :
             {"'damage'", "'status', status = 'wall', stacks = 2, duration_ms = 500", "'interrupt', lockout_ms = 100",
              "'taunt', taunt_ms = 100", "'summon', npc = 2, count = 1, max = 2", "'area', radius = 1, life_ms = 1000",
              "'push', cells = 1"})
            list += fmt::format("{{ action = {}{} }}, ", effect, more);
        return '[' + list + ']';
    };
    return fmt::format(R"(
resource.mana = {{ max = 50, regen = 1 }}
expect.kills.min = 0
lookup.curve.rows = {{ 1 = 1 }}
skill.all = {{ cost.mana = 5, effects = {0} }}
status.all = {{ effects = {0}, reactions = {1} }}
npc.3.passives = ['all']
npc.1 = {{ attack_effects = {0}, priority = {2} }}
players.tank = {{ attack_effects = {0}, priority = {2} }}
)",
                       effects(""), effects(", when = 'dies', cooldown_ms = 500"),
                       "[{ skill = 'all', cooldown_ms = 500, warmup_ms = 100 }]");
}

/// One numeric setting.
struct NumericKey {
    const Table* table;
    const Key* list; // null unless the key is a member of a list's entries
    const Key* key;

    [[nodiscard]] std::string name() const {
        return table->path_of("*", list != nullptr ? list->name + "[]." + key->name : key->name);
    }
    /// Whether the number names or places something, so that an extreme value may rightly be refused.
    [[nodiscard]] bool refers() const {
        const std::set<std::string> names{"id", "npc", "master", "target", "summon.npc", "prey",      "number",
                                          "at", "to",  "area",   "region", "safe",       "waypoints", "max_objects"};
        const bool is_extent =
            (table->name == "scene" && key->name == "size") || (key->name == "count" && list == nullptr);
        const bool is_of_file = table->name == "lookup";
        const bool needs_a_pulse = list != nullptr && key->name == "life_ms";
        return names.contains(key->name) || is_extent || is_of_file || needs_a_pulse;
    }
};

/// The key's lowest or highest value. Null for a key that is not numeric.
Value extreme_of(const Key& key, bool highest) {
    Value number = highest ? key.range.max : key.range.min;
    Value pair = Value::List{number, number};
    Value rect = Value::List{0, 0, number, number};
    switch (key.type) {
    case KeyType::integer:
    case KeyType::extent: return number;
    case KeyType::duration: return fmt::format("{}ms", highest ? max_duration.n : 0);
    case KeyType::integers: return Value::List(1, number);
    case KeyType::cell: return pair;
    case KeyType::cells: return Value::List(1, pair);
    case KeyType::rect: return rect;
    case KeyType::rects: return Value::List(1, rect);
    default: return {};
    }
}

std::vector<NumericKey> all_numeric_keys() {
    std::vector<NumericKey> numeric_keys;
    for (const Table& table : all_tables()) {
        for (const Key& key : table.keys) {
            const Key* own = key.name == "cost.NAME" ? find_key(table.keys, "cost.mana") : &key;
            if (!extreme_of(*own, true).is_null()) numeric_keys.push_back({&table, nullptr, own});
            for (const Key& member : key.members) {
                if (!extreme_of(member, true).is_null()) numeric_keys.push_back({&table, &key, &member});
            }
        }
    }
    return numeric_keys;
}

/// Sets a key to an extreme in every row, or in every list entry that has the member.
void set_to_extreme(Settings& settings, const NumericKey& setting, bool highest) {
    Diagnostics diagnostics;
    const Value extreme =
        coerce(*setting.key, extreme_of(*setting.key, highest), setting.name(), {}, diagnostics).value();
    bool is_used = false;
    for (auto& [name, row] : settings.rows(*setting.table)) {
        if (setting.list == nullptr) row.set(*setting.key, extreme, {});
        is_used = is_used || setting.list == nullptr;
        if (setting.list == nullptr || row.find(setting.list->name) == nullptr) continue;
        Value::List entries = row.value(setting.list->name).list();
        for (Value& entry : entries) {
            if (entry[setting.key->name].is_null()) continue;
            entry.set(setting.key->name, extreme);
            is_used = true;
        }
        row.set(*setting.list, entries, {});
    }
    ensure(is_used, "the brawl uses every setting");
}

/// Raises each upper bound that would now be below its lower one.
void keep_bounds_in_order(Settings& settings) {
    for (const auto& [table_name, low, high] : {std::tuple{"npc", "attack_min", "attack_max"},
                                                {"players", "attack_min", "attack_max"},
                                                {"skill", "summon.count", "summon.max"}}) {
        const Table& table = table_named(table_name);
        for (auto& [name, row] : settings.rows(table)) {
            if (row.find(low) != nullptr &&
                (row.find(high) == nullptr || row.value(high).integer() < row.value(low).integer()))
                row.set(*find_key(table.keys, high), row.value(low), {});
        }
    }
}

/// Some keys only go with others, and some effects have narrower ranges than their keys.
void keep_skills_sensible(Settings& settings) {
    for (auto& [name, skill] : settings.rows(table_named("skill"))) {
        if (skill.value("target") != Value("ally")) skill.erase("heal");
        if (skill.value("area.life_ms").is_null() || skill.value("area.life_ms") == Value(0))
            skill.erase("area.radius");
        if (skill.value("radius").is_null() || skill.value("radius") == Value(0)) {
            skill.erase("arc");
            skill.erase("max_targets");
        }
        if (skill.find("summon.npc") != nullptr) continue;
        skill.erase("summon.count");
        skill.erase("summon.max");
    }
    const Table& statuses = table_named("status");
    const auto hold_within = [&](const char* name, const char* key_name, std::int64_t low, std::int64_t high) {
        Row& row = settings.rows(statuses).at(name);
        const Key& key = *find_key(statuses.keys, key_name);
        row.set(key, std::clamp(settings.effective(statuses, row, key).integer(), low, high), {});
    };
    hold_within("mire", "percent", 0, 100);
    hold_within("rush", "percent", 100, max_number);
    for (const char* periodic : {"burn", "all"}) {
        const Row& row = settings.rows(statuses).at(periodic);
        hold_within(periodic, "duration_ms",
                    settings.effective(statuses, row, *find_key(statuses.keys, "period_ms")).integer(), max_number);
    }
    for (const char* of_shorthand : {"amount", "percent"}) settings.rows(statuses).at("all").erase(of_shorthand);
}

/// A number that has wrapped round shows up below 0 or above its ceiling.
void check_nothing_wraps(const Content& content) {
    World world(content, static_cast<std::uint64_t>(content.run.seed), {.tracking = Tracking::hashes});
    Tally tally(content);
    const Scene& scene = world.scene(0);
    while (world.can_advance_to(Tick{30}) && scene.handle_count() < 500) {
        world.advance_to(world.now() + one_tick);
        tally.add(world);
        for (const Event& event : scene.events) {
            const std::int64_t lowest = event.kind == EventKind::resource ? -max_number : 0;
            ensure(event.amount >= lowest && event.amount <= max_amount, "an amount");
        }
        for (const ActorHandle handle : scene.by_id()) {
            const Actor& actor = scene.actor(handle);
            ensure(actor.hp >= 0 && actor.hp <= actor.stats().hp, "hit points");
            ensure(scene.grid.has_open(actor.cell), "a cell");
            for (const HateEntry& entry : scene.combat_lists(handle).hate)
                ensure(entry.hate >= 0 && entry.hate <= max_amount, "hate");
        }
    }
    ensure(world.hashes().back() == world.hash(), "the hash");
    const Value metrics = metrics_of(tally);
    for (const auto& [name, value] : metrics.object()) ensure(value.is_null() || value.number() >= 0, "a metric");
}

/// Why the settings are refused, or an empty text if they run.
std::string refusal_of(Settings settings) {
    keep_bounds_in_order(settings);
    keep_skills_sensible(settings);
    try {
        Diagnostics diagnostics;
        check_nothing_wraps(*build_scenario(std::move(settings), {}, diagnostics).content);
        return "";
    } catch (const InputError& refusal) {
        return refusal.what();
    }
}

Settings brawl_settings() {
    Diagnostics diagnostics;
    return scenario_of({brawl, brawl_with_effects()}, {}, diagnostics).settings;
}

constexpr std::int64_t top = 2'147'483'647;

} // namespace

TEST_CASE("every numeric setting runs at its lowest and at its highest") {
    const Settings usual = brawl_settings();
    for (const NumericKey& setting : all_numeric_keys()) {
        for (const bool highest : {false, true}) {
            INFO(setting.name() << " = " << extreme_of(*setting.key, highest).to_toml());
            Settings settings = usual;
            set_to_extreme(settings, setting, highest);
            const std::string refusal = refusal_of(std::move(settings));
            INFO(refusal);
            CHECK((refusal.empty() || setting.refers()));
        }
    }
}

TEST_CASE("many settings run at their extremes together") {
    const Settings usual = brawl_settings();
    const std::vector<NumericKey> numeric_keys = all_numeric_keys();
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Rolls rolls(mix(seed));
        Settings settings = usual;
        for (const NumericKey& setting : numeric_keys) {
            // Long waits would end the fight before anything is multiplied.
            const bool is_wait = setting.key->name.ends_with("_ms");
            if (setting.refers() || rolls.below(is_wait ? 6 : 2) != 0) continue;
            set_to_extreme(settings, setting, rolls.below(4) != 0);
        }
        const std::string refusal = refusal_of(std::move(settings));
        INFO("seed " << seed << ": " << refusal);
        CHECK(refusal.empty());
    }
}

TEST_CASE("the largest hit keeps every digit through damage and hate and totals") {
    Story story("npc.1 = { hp = 2147483647, attack_min = 0, attack_max = 0, exp = 2147483647 }\n"
                "skill.doom.power_percent = 1000000\n"
                "players.bait = { at = [5, 4], attack_min = 2147483647, attack_max = 2147483647, skills = ['doom'] }" +
                commands({"0 1 cast skill = 'doom', target = 100"}));
    story.run_to(10);
    CHECK(story.amounts(EventKind::attack, bait) == Numbers{top * 10'000});
    CHECK(story.actor(wolf).hp == 0);
    CHECK(story.metric("damage_dealt") == Value(top * 10'000));
    CHECK(story.metric("exp") == Value(top));
}

TEST_CASE("the largest defense and scale halve the largest roll") {
    Story story("rules = { damage = 'ratio', defense_scale = 2147483647 }\n"
                "npc.1 = { attack_min = 2147483647, attack_max = 2147483647 }\n"
                "players.bait = { at = [5, 4], hp = 2147483647, defense = 2147483647 }");
    story.run_to(10);
    CHECK(story.amounts(EventKind::attack, wolf) == Numbers{top / 2});
    CHECK(story.actor(bait).hp == top - top / 2);
}

TEST_CASE("the largest regeneration stops at the largest hit points") {
    Story story("rules.regen_ms = 100\nplayers.bait = { at = [5, 4], hp = 2147483647, regen = 2147483647 }");
    story.run_to(10);
    CHECK(story.amounts(EventKind::attack, wolf) == Numbers{10});
    CHECK(story.actor(bait).hp == top);
}

TEST_CASE("the largest hate stops at 2^53 - 1") {
    Story story("npc.1 = { hp = 2147483647, attack_min = 0, attack_max = 0 }\n"
                "job.loud.hate_percent = 1000000\nskill.jeer.hate_percent = 1000000\n"
                "players.bait = { at = [5, 4], job = 'loud', attack_min = 2000000000, attack_max = 2000000000, "
                "skills = ['jeer'] }" +
                commands({"0 1 cast skill = 'jeer', target = 100"}));
    CHECK(story.run_to(5).hate(wolf, bait) == 9'007'199'254'740'991); // and not 2 × 10^17
}

TEST_CASE("the longest wait at the shortest tick does not come round early") {
    Story story("tick_ms = 1\nnpc.1.attack_ms = 2147483647\nplayers.bait.at = [5, 4]");
    const Numbers hits = story.run_to(50).ticks(EventKind::attack, wolf);
    REQUIRE(hits.size() == 1);
    CHECK(story.actor(wolf).attack_ready.n == hits[0] + top);
}

TEST_CASE("a fight goes on in a world of one cell and with every radius 0") {
    Story story("scene.yard.size = 1\nspawn.wolf.at = [0, 0]\nplayers.bait.at = [0, 0]\n"
                "npc.1 = { alert_radius = 0, attack_range = 0, pursue_radius = 1 }");
    // A bite of 10 in each of five seconds.
    CHECK(story.run_to(100).actor(bait).hp == 1'000'000 - 5 * 10);
}

TEST_CASE("a world without players or NPCs or either runs and has no fight") {
    for (const char* nobody :
         {"players.bait.count = 0", "spawn.wolf.count = 0", "players.bait.count = 0\nspawn.wolf.count = 0"}) {
        Story story(nobody);
        story.run_to(100);
        CHECK(story.metric("duration_ms") == Value(100 * 50));
        CHECK(story.metric("damage_taken") == Value(0));
        CHECK(story.metric("time_to_kill_ms").is_null());
    }
}

} // namespace npcsim::testing::extremes_test
