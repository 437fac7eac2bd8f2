#include "support/toml_writer.hpp"

namespace npcsim::testing {
namespace {

constexpr const char* game = R"toml(
stat.agi.default = 10
stat.crit = { default = 12.5 }
stat.flee.formula = 'level + agi / 2'
stat.element.values = ['plain', 'fire', 'ice']
lookup.elements = { default = 100, rows = { fire = { ice = 200, fire = 0 }, ice = { fire = 150 } } }
lookup.curve = { between = 'linear', rows = { 0 = 1, 100 = 30 } }
resource.mana = { max = '20 + 3 * agi', regen = 4, regen_ms = 330 }
resource.rage = { max = 'if(is_player, 30, 0)', start = 5, regen = "if(attackers > 0, 2, -1)", regen_ms = 700 }
formula = { luck = 'rand(1, 4)', armour = '100 / (100 + target.defense)' }
[damage_type.blunt]
roll = 'one_table'
outcomes = [{ name = 'dodge', percent = 'min(target.flee, 30)', hits = false }, { name = 'crit', percent = 'crit' }]
damage = "base * if(outcome == 'crit', 2, 1) * armour + luck"
[damage_type.magic]
outcomes = [{ name = 'resist', percent = '5 * target.attackers', hits = false }]
amount = 'luck * 3'
damage = 'base * lookup(elements, skill.values.element, target.element) / 100 + level ^ 1.5'
[skill.marked]
values = { element = 'fire' }
)toml";

/// Writes a layer with every part of the open combat model.
class OpenModelWriter : TomlWriter {
public:
    OpenModelWriter(std::uint64_t seed, std::string& text) : TomlWriter(seed * 7 + 3, text) {}

    void write() {
        toml += game;
        table("rules");
        pick_word("damage_type", {"", "blunt"});
        pick_flag("exact_timers");
        pick_any<Steps>("steps");
        pick("diagonal_percent", {"100", "140"});
        pick("regen_step_ms", {"0", "300"});
        pick_flag("broken_cast_frees_turn");
        if (one_in(2)) write_server_timing();
        for (int i = 0; i < status_count; ++i) write_status(i);
        for (int i = 0; i < skill_count; ++i) write_skill(i);
        for (int i = 0; i < type_count; ++i) write_actor(fmt::format("npc.{}", i), false);
        for (int i = 0; i < group_count; ++i) write_actor(fmt::format("players.g{}", i), true);
        table("spawn.n2");
        pick_word("respawn_ms", {"300 + rand(0, 2000)", "100 * level"});
        for (int i = rolls.between(0, 2); i > 0; --i) {
            table(fmt::format("trigger.f{}", i));
            set("scene", "'s0'");
            set("repeat", true);
            pick("every_ms", {"0", "730"});
            set("when",
                fmt::format(R"([{{ condition = 'formula', id = {}, if = "{}" }}])", one_in(2) ? 100 : 0, condition()));
            set("then", "[{ action = 'set_variable', variable = 'v', add = 1 }]");
        }
    }

private:
    static constexpr int status_count = 5;
    static constexpr int skill_count = 7;

    void write_server_timing() {
        table("ai.'*'");
        pick("think_ms", {"0", "100", "330"});
        pick_any<ProvokedBy>("provoked_by");
        pick("stroll_variance_ms", {"0", "700"});
        pick_flag("opens_with_basic_attack");
        pick("peace_skill_ms", {"0", "200", "900"});
        pick("skill_every_steps", {"0", "1", "3"});
    }

    std::string status() { return fmt::format("m{}", rolls.below(status_count)); }

    std::string condition() {
        const char* form = one_of({"hp_percent < 70",
                                   "target.hp_percent < 50",
                                   "target.casting",
                                   "target.hp >= 6 * agi",
                                   "30 < target.hp_percent and target.hp != 40",
                                   "fight_ms > 90 * agi",
                                   "target.hp < hp",
                                   "fight_ms > 1500",
                                   "target.fight_ms >= 900",
                                   "time_ms % 3000 < 900",
                                   "time_ms > 4000 and time_ms <= 9000",
                                   "stacks({0}) == 0",
                                   "target.stacks({0}) > 0",
                                   "target.remains_ms({0}) < 600",
                                   "remains_ms({0}) > 300",
                                   "ready_in_ms(k0) > 500",
                                   "target.ready_in_ms(k1) == 0",
                                   "mana > 25",
                                   "target.mana < target.max_mana",
                                   "enemies_within(3) > 1",
                                   "target.allies_within(2) > 0",
                                   "distance > 2",
                                   "attackers > 0",
                                   "target.attackers == 1",
                                   "summons < 2",
                                   "master.hp_percent < 90",
                                   "variable(v) % 2",
                                   "state == 'chase'",
                                   "target.state == 'attack'",
                                   "target.agi > 10",
                                   "target.defense > 3",
                                   "target.element == 'ice'"});
        return fmt::format(fmt::runtime(form), status());
    }

    /// The members of one effect, without the braces.
    std::string effect() {
        const std::string name = status();
        const std::int64_t type = rolls.below(type_count);
        const std::int64_t skill = rolls.below(skill_count);
        std::string text = fmt::format(
            fmt::runtime(one_of({"action = 'damage'",
                                 "action = 'damage', amount = 'luck + lookup(curve, hp_percent)'",
                                 "action = 'damage', damage_type = 'magic'",
                                 "action = 'heal', amount = '5 + damage / 2'",
                                 "action = 'hate', amount = 'rand(-20, 20)'",
                                 "action = 'resource', resource = 'mana', amount = -9",
                                 "action = 'resource', resource = 'rage', amount = 6",
                                 "action = 'status', status = '{0}'",
                                 "action = 'status', status = '{0}'",
                                 "action = 'status', status = '{0}', stacks = 2, duration_ms = '400 * luck'",
                                 "action = 'status', status = 's'",
                                 "action = 'dispel', tag = 'odd', count = 1",
                                 "action = 'dispel', status = '{0}'",
                                 "action = 'interrupt', lockout_ms = 600",
                                 "action = 'taunt'",
                                 "action = 'summon', npc = {1}, max = 1",
                                 "action = 'area', radius = 'agi / 10', life_ms = '900 * luck', chance_percent = 10",
                                 "action = 'push', cells = 2, tag = 'odd'",
                                 "action = 'pull', cells = 5",
                                 "action = 'teleport', cells = 3",
                                 "action = 'teleport'",
                                 "action = 'cast', skill = 'k{2}', chance_percent = 20"})),
            name, type, skill);
        if (one_in(4)) text += ", on = 'self'";
        if (one_in(5)) text += fmt::format(R"(, if = "{}")", condition());
        return text;
    }

    std::string list_of(int most, auto&& write_one) {
        std::string text;
        for (int i = rolls.between(1, most); i > 0; --i) text += fmt::format("{{ {} }}, ", write_one());
        return '[' + text + ']';
    }

    void write_status(int index) {
        table(fmt::format("status.m{}", index));
        pick("duration_ms", {"700", "3000", "'900 * luck'"});
        pick_any<Stacking>("stacking");
        pick_flag("per_source");
        pick("tags", {"[]", "['odd']"});
        pick(
            "modifiers",
            {"{}", "{ agi = '+7', attack_max = '*1.5' }", "{ hp = '*0.7', defense = '+luck', element = 'ice' }",
             "{ run_ms = '*2', attack_ms = '-130', regen = '+3' }",
             "{ size = '+1', slots = '-3', alert_radius = '*2', attack_range = '+2' }",
             "{ max_mana = '*0.3', dodge_percent = '+50', hp = '+40', reaction_ms = '+100' }",
             "{ walk_ms = '=0', give_up_ms = '=900', wander_radius = '+2', attack_max = '=0', flee_percent = '+40' }"});
        if (one_in(3)) pick("blocks", {"['move']", "['attack']", "['skills']", "['move', 'skills']"});
        if (one_in(5)) set("effect", "'slow'\npercent = '20 * luck'");
        if (one_in(4)) pick("absorb", {"15", "'agi + damage'"});
        if (one_in(6)) set("breaks_on_damage", true);
        if (one_in(4)) set("until", '"' + condition() + '"');
        if (one_in(3)) {
            pick("period_ms", {"230", "'300 + 10 * agi'"});
            set("effects", list_of(2, [&] { return effect(); }));
        }
        if (one_in(2)) {
            set("reactions", list_of(2, [&] {
                    const std::string_view when = words_of<ReactsTo>[rolls.index(count_of<ReactsTo>)];
                    const char* cooldown = one_of({"100", "800"});
                    return fmt::format("when = '{}', cooldown_ms = {}, {}", when, cooldown, effect());
                }));
        }
    }

    /// The first skills are for enemies, and the last two for allies and for the caster.
    void write_skill(int index) {
        table(fmt::format("skill.k{}", index));
        if (index < skill_count - 2) pick_word("target", {"enemy", "enemy", "ground"});
        else set("target", index == skill_count - 1 ? "'self'" : "'ally'");
        pick("range", {"1", "5", "'agi // 3'"});
        pick("cooldown_ms", {"430", "1500", "'200 * luck'"});
        pick("warmup_ms", {"0", "0", "600", "'9000 / max(agi, 10)'"});
        pick("cost", {"{}", "{}", "{ mana = 12 }", "{ rage = 'level' }"});
        pick("impact_ms", {"0", "0", "350"});
        pick("charges", {"1", "1", "3"});
        pick_word("values.element", {"fire", "ice"});
        pick_flag("breaks_on_damage");
        if (one_in(4)) set("interruptible", false);
        if (one_in(4)) set("off_turn", true);
        if (one_in(3)) pick("recover_ms", {"0", "'skill.warmup_ms + 170'"});
        if (one_in(4)) pick("lock_ms", {"400", "'300 * luck'"});
        if (one_in(4)) set("channel_ms", "1000\npulse_ms = 330");
        if (one_in(6)) set("requires", '"' + condition() + '"');
        if (one_in(3)) pick("radius", {"2", "3\narc = 100", "'agi / 4'\nmax_targets = 2"});
        set("effects", list_of(3, [&] { return effect(); }));
    }

    std::string entry(bool is_player) {
        const std::int64_t skill = rolls.below(skill_count);
        const char* aim =
            skill == skill_count - 1 ? one_of({"target", "self"})
            : skill == skill_count - 2
                ? one_of({"target", "self", "master", "weakest_ally", "weakest_other_ally"})
                : one_of({"target", "target", "random_enemy", "farthest_enemy", is_player ? "target" : "second_hate"});
        std::string text = fmt::format("skill = 'k{}', target = '{}'", skill, aim);
        text += fmt::format(", when = '{}'",
                            one_of({"fight", "fight", "fight", "always", "always", "peace", "spawn", "death"}));
        if (one_in(2)) text += fmt::format(R"(, if = "{}")", one_in(8) ? "chance(50)" : condition());
        if (one_in(3)) text += ", chance_percent = 40";
        if (one_in(6)) text += ", cooldown_ms = 2100, warmup_ms = 200, values = { element = 'ice' }";
        return text;
    }

    void write_actor(const std::string& row, bool is_player) {
        table(row);
        pick("stats", {"{}", "{ agi = 25, element = 'fire' }", "{ agi = 'level * 2', crit = 40, element = 'ice' }"});
        pick_flag("auto_attack");
        pick_flag("square_ranges");
        pick("flinch_ms", {"0", "0", "320"});
        pick("attack_hold_ms", {"0", "0", "450"});
        pick("impact_ms", {"0", "0", "260"});
        pick("immune", {"[]", "[]", "['odd']"});
        if (one_in(3)) pick("attack_ms", {"910", "'1300 - 10 * min(agi, 100)'"});
        if (one_in(3)) set("passives", fmt::format("['{}']", status()));
        if (one_in(4)) pick("skills", {"['k0', 'k5']", "['k1', 'k2', 'k6']"});
        if (one_in(6)) set("attack_effects", list_of(2, [&] { return effect(); }));
        if (!one_in(4)) set("priority", list_of(4, [&] { return entry(is_player); }));
    }
};

} // namespace

std::string open_model_layer(std::uint64_t seed) {
    std::string text;
    OpenModelWriter(seed, text).write();
    return text;
}

} // namespace npcsim::testing
