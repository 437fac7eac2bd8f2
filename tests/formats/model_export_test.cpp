#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"
#include "support/workbook.hpp"

#include <algorithm>

namespace npcsim::testing::model_export_test {
namespace {

/// A table of every kind, with `|` between its cells.
const ZipMembers tables{
    {"npcs", "id|hp|crit|element|level\nwolf|50 + 12 * level|2.5|fire|3\n7|90||water|4"},
    {"players", "name|x|y|crit|attack_max\nhero|1|1|5|9"},
    {"skills", "name|range|cost.mana|values.bonus\nbolt|5|30|1.5\nbite|1||"},
    {"statuses", "name|duration_ms|modifiers.crit|period_ms\nburn|3000|*2|1000"},
    {"stats", "name|default|values\ncrit|1|\nelement||fire"},
    {"resources", "name|max|regen\nmana|100 + level|5"},
    {"damage_types", "name|damage\nphysical|base * part"},
    {"formulas", "name|formula\npart|lookup(elements, element, target.element) * rate\nrate|0.5"},
    {"outcomes", "damage_type|name|percent|hits\nphysical|dodge|2.5|no\nphysical|crit|crit|yes"},
    {"priorities", "npc|players|skill|if|chance_percent\nwolf||bite|hp_percent < 50|75\nwolf||bolt||\n|hero|bolt||"},
    {"effects",
     "of_skill|of_status|action|amount|status\nbolt||damage|10 + level|\nbolt||status||burn\n|burn|damage|3|"},
    {"reactions", "of_status|when|action|amount\nburn|is_hit|heal|2"},
    {"elements", "|fire|water\nfire|1|0.5\nwater|2|"},
    {"curve", "level|exp\n1|100\n2|120"}};

const std::string tuning = R"toml(
npc.wolf.hp = "*2"
npc.wolf.stats = { crit = 1.125, element = "water" }
npc.wolf.priority.1 = { if = "hp_percent < min(20, level)", chance_percent = 50 }
npc.7 = { hp = "level * 30", stats.crit = 4 }
players.hero = { stats.crit = "+1", priority.1.skill = "bite" }
skill.bolt = { cost.mana = 25, values.bonus = 2.25, effects.1.amount = "12 + level" }
skill.bite.cost.mana = 5
status.burn = { modifiers.crit = "+3", effects.1.amount = 4, reactions.1.amount = 6 }
stat.crit.default = 1.5
resource.mana = { max = "120 + level", regen = 6 }
damage_type.physical = { damage = "base * part + 1", outcomes.1 = { percent = 3.75, hits = true } }
formula = { rate = 0.125, part = "lookup(curve, 1) * rate" }
lookup.elements.rows = { fire.water = 0.125, water = { fire = "*2", water = 1 } }
lookup.curve.rows.2 = 130
)toml";

struct Game : Sandbox {
    /// With no delimiter, the tables are the sheets of one workbook.
    explicit Game(char delimiter) {
        std::string scenario = "duration = '1s'\nscene.s.size = 9\nstat.element.values = ['fire', 'water']\n";
        ZipMembers sheets;
        for (auto [name, text] : tables) {
            sheets.emplace_back(name, sheet_xml(text));
            const std::string file = delimiter == 0 ? "game.xlsx" : name + ".csv";
            const bool is_lookup = name == "elements" || name == "curve";
            scenario += (is_lookup ? "lookup." + name + ".file" : "tables." + name) + " = '" + file + "'\n";
            for (std::size_t at = 0; delimiter == ';' && (at = text.find(".5", at)) != std::string::npos;)
                text[at] = ',';
            for (std::size_t at = 0; delimiter == ',' && (at = text.find("lookup(", at)) != std::string::npos; at += 2)
                text.insert(text.find('\n', at), "\"").insert(at, "\"");
            std::ranges::replace(text, '|', delimiter);
            if (delimiter != 0) write(file, text + '\n');
        }
        if (delimiter == 0) write("game.xlsx", zip_of(workbook_parts(sheets)));
        write("s.toml", scenario);
    }

    [[nodiscard]] Output export_with(const std::string& changes) const {
        write("t.toml", changes);
        Output outcome = npcsim({"export", "s.toml", "--tuning", "t.toml", "-o", "out"});
        if (outcome.exit_code != 2) write("out/s.toml", read("s.toml"));
        return outcome;
    }

    void check_round_trip() const {
        const Output outcome = export_with(tuning);
        INFO(outcome.out << outcome.err);
        REQUIRE(outcome.exit_code == 0);
        REQUIRE(npcsim({"run", "s.toml", "--tuning", "t.toml", "--record", "a.npcr"}).exit_code == 0);
        const Output copy = npcsim({"run", "out/s.toml", "--record", "b.npcr"});
        INFO(copy.err);
        REQUIRE(copy.exit_code == 0);
        CHECK(npcsim({"diff", "a.npcr", "b.npcr", "--json"}).json()["settings"].to_toml() == "[]");
    }
};

} // namespace

TEST_CASE("export writes every kind of table of the combat model into CSV files") {
    const Game game(',');
    game.check_round_trip();
    CHECK(game.read("out/npcs.csv") ==
          "id,hp,crit,element,level\nwolf,round(floor(50 + 12 * level) * 2),1.125,water,3\n"
          "7,level * 30,4,water,4\n");
    CHECK(game.read("out/priorities.csv") ==
          "npc,players,skill,if,chance_percent\n"
          "wolf,,bite,\"hp_percent < min(20, level)\",50\nwolf,,bolt,,\n,hero,bite,,\n");
    CHECK(game.read("out/elements.csv") == ",fire,water\nfire,1,0.125\nwater,4,1\n");
    CHECK(game.read("out/curve.csv") == "level,exp\n1,100\n2,130\n");
}

TEST_CASE("export writes fractions with a comma into a table with semicolons") {
    const Game game(';');
    game.check_round_trip();
    CHECK(game.read("out/elements.csv") == ";fire;water\nfire;1;0,1250\nwater;4;1\n");
    CHECK(game.read("out/outcomes.csv") ==
          "damage_type;name;percent;hits\nphysical;dodge;3,75;yes\nphysical;crit;crit;yes\n");
}

TEST_CASE("export writes every kind of table of the combat model into one workbook") { Game(0).check_round_trip(); }

TEST_CASE("export says which cells of a lookup and which entries of a list it cannot write") {
    const Game game(',');
    const Output outcome =
        game.export_with("lookup.elements = { default = 1, rows = { air.fire = 3, fire = { air = 2, fire = 9 } } }\n"
                         "players.hero.priority = [{ skill = 'bolt' }, { skill = 'bite' }]\nformula.new = 1");
    CHECK(outcome.exit_code == 1);
    for (const char* reason :
         {"it has no row 'air'", "it has no column 'air'", "a lookup's file holds only its cells",
          "rows are never added or removed", "no table has a column for it", "lookup.elements.rows.fire.fire"})
        CHECK_SAYS(outcome.out, reason);
    CHECK(game.read("out/elements.csv") == ",fire,water\nfire,9,0.5\nwater,2,\n");

    game.write("s.toml", game.read("s.toml") + "lookup.curve.rows.1 = 5\n");
    CHECK_SAYS(game.export_with("lookup.curve.rows.1 = 6").err, "the scenario sets lookup.curve.rows.1 too");
}

TEST_CASE("export never overwrites the formula in a cell of a lookup") {
    const Sandbox files;
    files.write("game.xlsx", zip_of(workbook_parts({{"curve", sheet_xml("1|100\n2|=B1*2 200")}})));
    files.write("s.toml", "scene.s.size = 9\nlookup.curve.file = 'game.xlsx'");
    CHECK_SAYS(files.npcsim({"export", "s.toml", "--set", "lookup.curve.rows.2=5", "-o", "a"}).out, "It is fed by B1");
    CHECK_SAYS(files.npcsim({"export", "s.toml", "--set", "lookup.curve.rows.1=5", "-o", "b"}).err,
               "the formula in B2 gives lookup.curve.rows.2, and follows a changed cell");
}

} // namespace npcsim::testing::model_export_test
