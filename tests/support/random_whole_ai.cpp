#include "support/toml_writer.hpp"

namespace npcsim::testing {
namespace {

constexpr const char* scripts = R"lua(
[script.busy]
source = '''
function on_init(self) sim.timer(700) end
function on_timer(self)
  local near = sim.enemies()
  if #near > 0 then sim.cast("d", near[math.random(#near)]) end
  if math.random(12) == 1 then sim.set_ai("fierce") end
  sim.timer(math.random(3000))
end
function on_hurt(self, attacker, blow)
  sim.set("hurt", sim.get("hurt") + blow.damage)
  if math.random(6) == 1 then sim.flee() end
end
function on_return(self) sim.set_variable("return" .. self.npc, math.random(0, 1)) end
function on_ally_hurt(self, ally, attacker) sim.add_hate(attacker, 30) end
function on_target_dead(self, target) sim.set_variable("v", sim.get_variable("v") + 1) end
function on_dead(self, killer) if math.random(3) == 1 then sim.next_wave() end end
'''
[script.watchful]
source = '''
function on_sight_in(self, other) sim.set("seen", sim.get("seen") + 1) sim.add_hate(other, math.random(0, 5)) end
function on_sight_out(self, other) if math.random(20) == 1 then sim.despawn() end end
function on_return(self) sim.set("return" .. math.random(3), sim.tick()) end
function on_flee(self) sim.set_faction("guards") end
'''
[script.formulas]
source = '''
function hit(attacker, victim) return math.random(5) > 1 end
function damage(attacker, victim, blow) return blow.roll - victim.defense + sim.distance(attacker, victim) end
'''
[faction.guards]
enemies = ['monsters']
[faction.rebels]
enemies = ['guards', 'players']
[drop.loot]
items = [{ item = 'x', chance_per_10000 = 5000, attributes = 'loot' }, { item = 'y', chance_per_10000 = 3000, rebirth = 1 }]
)lua";

class WholeAiWriter : TomlWriter {
public:
    WholeAiWriter(std::uint64_t seed, int scene_count, std::string& text)
        : TomlWriter(~seed, text), scene_count_(scene_count) {}

    void write() {
        table("rules");
        pick("screen", {"[3, 4]", "[13, 19]"});
        pick("summon_corpse_ticks", {"0", "30"});
        pick("ai_budget", {"0", "0", "0", "2"});
        pick_flag("view_traffic");
        pick_flag("reset_credit_at_full_hp");
        pick_word("formulas", {"", "", "", "formulas"});
        toml += scripts;
        for (const char* name : {"s", "t", "u"}) write_status(name);
        for (const char* name : {"b", "c", "d", "e", "f"}) write_skill(name);
        for (const char* name : {"p", "q", "r"}) write_profile(name);
        for (int i = 0; i < type_count; ++i) write_type(i);
        for (int i = 0; i < spawn_count; ++i) write_spawn(i);
        for (int i = 0; i < group_count; ++i) write_group(i);
        for (int i = rolls.between(0, 8); i > 0; --i) write_trigger(i);
        for (int i = rolls.between(0, 12); i > 0; --i) write_command();
        table("scene.s0");
        pick("max_objects", {"0", "50"});
    }

private:
    void write_status(const char* name) {
        table(fmt::format("status.{}", name));
        const StatusKind effect =
            one_in(4) ? StatusKind::damage : static_cast<StatusKind>(rolls.index(count_of<StatusKind>));
        set("effect", fmt::format("'{}'", word(effect)));
        if (effect == StatusKind::slow) pick("percent", {"0", "50"});
        else pick("percent", {"100", "150", "300"});
        pick("amount", {"3", "20"});
        pick("duration_ms", {"1000", "2500", "9000"});
        pick("max_stacks", {"2", "5"});
        pick_any<Stacking>("stacking");
    }

    void write_skill(const char* name) {
        table(fmt::format("skill.{}", name));
        const auto target = static_cast<SkillTarget>(rolls.index(count_of<SkillTarget>));
        set("target", fmt::format("'{}'", word(target)));
        pick("range", {"1", "1", "4", "9"});
        pick("cooldown_ms", {"0", "900", "4000"});
        pick("warmup_ms", {"0", "0", "400", "1500"});
        pick_flag("needs_slot");
        const bool only_buffs = target == SkillTarget::ally && one_in(3);
        pick_word("status", {only_buffs ? "s" : "", "s", "t", "u"});
        if (target == SkillTarget::ally) pick("heal", {only_buffs ? "0" : "5", only_buffs ? "0" : "60"});
        else if (one_in(3)) pick("area", {"{ radius = 0, life_ms = 1000 }", "{ radius = 2, life_ms = 3500 }"});
        else if (target == SkillTarget::enemy) pick_flag("taunt");
        if (one_in(3)) set("summon", fmt::format("{{ npc = {}, {} }}", rolls.below(type_count), "count = 2, max = 3"));
        else if (one_in(8)) set("summon", "{ npc = 0, outlives_master = true }");
    }

    void write_profile(const char* name) {
        table(fmt::format("ai.{}", name));
        pick_any<Wake>("wake");
        pick_any<Peace>("peace");
        pick_any<Targeting>("target");
        pick_word("fight", {"direct", "direct", "tactical", "tactical", "tactical", "artillery", "none"});
        pick_any<SkillChoice>("skill");
        pick_any<Leash>("leash");
        pick_any<ReturnBy>("return_by");
        for (const char* key : {"heal_on_return", "calls_help", "assist", "defends_master", "look_before_return",
                                "dismiss_summons_on_return", "reset_cooldowns_on_return", "travels_with_master"})
            pick_flag(key);
        pick("pursue_ms", {"0", "800"});
        pick("min_state_ms", {"0", "0", "400"});
    }

    void write_body() {
        pick("skills", {"[]", "['a']", "['d', 'e']", "['a', 'b', 'c', 'f']"});
        pick("size", {"0", "0", "0", "1"});
        pick("slots", {"0", "1", "2", "8"});
    }

    void write_type(int index) {
        table(fmt::format("npc.{}", index));
        write_body();
        if (one_in(4)) pick_any<NpcKind>("kind");
        pick_word("ai", {"p", "q", "r", "p", "q", "classic", "fierce", "conservative", "brave", "cowardly", "loyal"});
        pick_word("faction", {"", "", "", "guards", "rebels"});
        pick_word("script", {"", "", "", "", "busy", "watchful"});
        pick("gather_ms", {"0", "900"});
    }

    void write_waypoints() {
        const std::string first = cell();
        if (!one_in(6)) set("waypoints", fmt::format("[{}, {}, [5, 5]]", first, cell()));
    }

    void write_spawn(int index) {
        table(fmt::format("spawn.n{}", index));
        write_waypoints();
        if (index == 0) set("scene", "'s0'");
        if (index == 1) toml += "scene = 's0'\nmaster = 100\n";
        else if (one_in(3)) set("master", one_in(2) ? 0 : player_id());
    }

    void write_group(int index) {
        table(fmt::format("players.g{}", index));
        write_body();
        write_waypoints();
        pick_any<Behavior>("behavior");
        set("party", index == 0 || one_in(2) ? "'raid'" : "''");
        pick_word("faction", {"", "", "", "guards"});
        pick("reaction_ms", {"0", "300"});
        pick("dodge_percent", {"0", "60", "100"});
        pick("rebirth", {"0", "1"});
    }

    std::string condition() {
        if (one_in(4)) return fmt::format("condition = 'time', time = '{}ms'", rolls.below(20'000));
        if (one_in(5)) return fmt::format("condition = 'dead', npc = {}", rolls.below(type_count));
        return one_of({"condition = 'player_enters', area = [2, 2, 6, 6]",
                       "condition = 'player_leaves', area = [0, 0, 9, 4]",
                       "condition = 'hp_below', id = 0, percent = 60", "condition = 'party_dead', party = 'raid'",
                       "condition = 'wave_cleared'", "condition = 'returned', npc = 1",
                       "condition = 'variable', variable = 'v', min = 2"});
    }

    std::string action() {
        if (one_in(25)) return one_of({"action = 'win'", "action = 'lose'"});
        if (one_in(4)) return one_of({"action = 'next_wave'", "action = 'set_variable', variable = 'v', add = 1"});
        const std::int64_t type = rolls.below(type_count);
        return fmt::format(
            "npc = {}, action = {}", type,
            one_of({"'spawn', at = [6, 6], spread = 3", "'despawn'", "'set_ai', ai = 'p'", "'set_ai', ai = 'classic'",
                    "'set_faction', faction = 'guards'", "'set_kind', kind = 'monster'", "'set_kind', kind = 'service'",
                    "'set_kind', kind = 'gun'", "'cast', skill = 'e'", "'cast', skill = 'f', at = [4, 4]",
                    "'add_hate', target = 0, value = 40", "'flee'"}));
    }

    void write_trigger(int index) {
        table(fmt::format("trigger.t{}", index));
        set("scene", fmt::format("'s{}'", rolls.below(scene_count_)));
        const std::string always = condition();
        set("when",
            one_in(3) ? fmt::format("[{{ {} }}, {{ {} }}]", always, condition()) : fmt::format("[{{ {} }}]", always));
        const std::string first = action();
        set("then", fmt::format("[{{ {} }}, {{ {} }}]", first, action()));
        pick_flag("repeat");
        pick("every_ms", {"0", "0", "4000"});
    }

    void write_command() {
        table("[command]");
        set("time", fmt::format("'{}ms'", rolls.below(25'000)));
        const Action action = std::array{Action::visit,    Action::script, Action::cast,  Action::cast,
                                         Action::teleport, Action::logout, Action::login, Action::kill}[rolls.index(8)];
        set("action", fmt::format("'{}'", word(action)));
        set("id", action == Action::script || action == Action::kill || (action == Action::cast && one_in(2))
                      ? npc_id()
                      : player_id());
        if (action == Action::visit || (action == Action::cast && one_in(2))) set("target", npc_id());
        if (action == Action::script) pick_word("script", {"busy", "watchful"});
        if (action == Action::cast) pick_word("skill", {"d", "e", "f"});
        if (action != Action::teleport) return;
        set("to", cell());
        set("scene", fmt::format("'s{}'", rolls.below(scene_count_)));
    }

    int scene_count_;
};

} // namespace

std::string whole_ai_layer(std::uint64_t seed, int scene_count) {
    std::string toml;
    WholeAiWriter(seed, scene_count, toml).write();
    return toml;
}

} // namespace npcsim::testing
