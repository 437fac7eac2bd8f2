#include "formats/io/encoding.hpp"
#include "formats/io/toml.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"
#include "support/workbook.hpp"

namespace npcsim::testing::init_from_test {
namespace {

struct Newcomer : Sandbox {
    /// Runs the two commands from a strange table to a first run, and returns the scenario that was written.
    [[nodiscard]] Value start_from(Texts arguments) const {
        arguments.insert(arguments.begin(), {"init", "sim", "--from"});
        const Output started = npcsim(arguments);
        INFO(started.err);
        REQUIRE(started.exit_code == 0);
        const Output ran = npcsim({"run", "sim/scenario.toml", "--json", "--duration", "40s"});
        INFO(ran.err << read("sim/scenario.toml"));
        REQUIRE(ran.exit_code == 0);
        CHECK(ran.err.find("warning") == std::string::npos);
        CHECK(ran.json()["metrics"]["kills"].integer() > 0);
        return parse_toml(read("sim/scenario.toml"), {});
    }
};

Value toml_value(const std::string& text) { return parse_toml("value = " + text, {})["value"]; }

} // namespace

TEST_CASE("init writes a scenario that runs for a Chinese workbook") {
    const Newcomer files;
    files.write(
        "data/game.xlsx",
        zip_of(workbook_parts(
            {{"说明", sheet_xml("改表前请先更新")},
             {"装备", sheet_xml("编号|生命|攻击\n1|5|5")},
             {"怪物", sheet_xml("怪物表\n怪物ID|名称|等级|生命值|攻击力|攻击间隔(秒)|警戒范围|暴击率|模型|掉落\nint|"
                                "string|int|int|int|float|int|float|string|int\n"
                                "101|狼|1|132.25|8|1.5|-1|0.05|wolf.fbx|7\n102|熊|3|400|20|2|6|0.1|bear.fbx|7\n#103|"
                                "废弃|1|0|0|0|0|0||9")},
             {"刷怪", sheet_xml("序号|怪物ID|地图|坐标X|坐标Y|数量|刷新时间\n1|101|5|20|20|3|30\n2|102|5|30|24|2|60")},
             {"掉落", sheet_xml("掉落组|物品|概率\n7|毛皮|50\n7|牙|12.5")}})));
    const Value scenario = files.start_from({"data/game.xlsx"});
    const Value& npcs = scenario["tables"]["npcs"];
    CHECK(npcs["file"] == Value("../data/game.xlsx"));
    CHECK(npcs["columns"] == toml_value("{ '怪物ID' = 'id', '名称' = 'name', '等级' = 'level', '生命值' = 'hp', "
                                        "'攻击力' = ['attack_min', 'attack_max'], '攻击间隔(秒)' = 'attack_ms', "
                                        "'警戒范围' = 'alert_radius', '暴击率' = '暴击率', '掉落' = 'drops' }"));
    CHECK(npcs["ignore"] == toml_value("['模型']"));
    CHECK(npcs["blank"] == toml_value("['-1']"));
    CHECK(npcs["scale"] == toml_value("{ attack_ms = 1000 }"));
    CHECK(scenario["stat"] == toml_value("{ '暴击率' = {} }"));
    CHECK(scenario["tables"]["spawns"]["scale"] == toml_value("{ respawn_ms = 1000 }"));
    CHECK(scenario["tables"]["drops"]["scale"] == toml_value("{ chance_per_10000 = 100 }"));
    CHECK_SAYS(files.read("sim/scenario.toml"), "# Left out: data/game.xlsx, sheet 装备");
    CHECK_SAYS(files.npcsim({"check", "sim/scenario.toml"}).out, "2 NPC types and 9 actors");
}

TEST_CASE("init reads a column as a key only if its cells suit that key") {
    const Newcomer files;
    files.write("Enemies.tsv",
                "\tDisplay Name\tMaxHealth\tBaseDamage\tGold\tAI\tSight\tMagic Resist\tRank\tx\tx\n"
                "slime\tSlime\t50\t3\t12\t1\t300\tnull\tS\t1\t2\nbat\tBat\t70\t4\t30\t2\t250\t-5\tA\t1\t2\n");
    const Value npcs = files.start_from({"Enemies.tsv"})["tables"]["npcs"];
    CHECK(npcs["columns"] == toml_value("{ 'column A' = 'id', 'Display Name' = 'name', MaxHealth = 'hp', "
                                        "BaseDamage = ['attack_min', 'attack_max'], Gold = 'own_gold', AI = 'own_ai', "
                                        "Sight = 'sight', 'Magic Resist' = 'magic_resist', 'column J' = 'column_j', "
                                        "'column K' = 'column_k' }"));
    CHECK(npcs["ignore"] == toml_value("['Rank']"));
    CHECK_SAYS(files.read("sim/scenario.toml"), "not read as alert_radius: its unit does not look like cells");
}

TEST_CASE("init takes a column's meaning from its comment and joins several files") {
    const Newcomer files;
    files.write("a.csv",
                transcode("##var,k,f1,f2\n##type,int,int,int\n##,編號,生命,攻擊\n,1,90,3\n", "UTF-8", "BIG5").value());
    files.write("b.csv", "id,hp,note\n2,80,\n,,checked in May\n");
    const Value npcs = files.start_from({"a.csv", "b.csv", "--encoding", "big5"})["tables"]["npcs"];
    REQUIRE(npcs.list().size() == 2);
    CHECK(npcs.list()[0]["columns"] == toml_value("{ k = 'id', f1 = 'hp', f2 = ['attack_min', 'attack_max'] }"));
}

TEST_CASE("init says on the terminal why a column that looks like a key is not read") {
    const Newcomer files;
    files.write("a.csv", "id,hp,level\n1,90,1\n2,lots,2\n");
    CHECK_SAYS(files.npcsim({"init", "new", "--from", "a.csv"}).out,
               "a.csv: hp is not read as hp: not all its cells are numbers.");
}

TEST_CASE("init writes nothing for tables that it cannot use and overwrites nothing") {
    const Newcomer files;
    files.write("same.csv", "id,hp\n1,5\n1,6\n");
    files.write("good.csv", "id,hp\n1,5\n");
    CHECK_SAYS(files.error_of({"init", "new", "--from", "same.csv"}),
               "same.csv: no column gives each row an id of its own");
    CHECK_SAYS(files.error_of({"init", "new", "--from", "gone.csv"}), "gone.csv: cannot open it");
    CHECK(!std::filesystem::exists(files.path("new")));
    CHECK_SAYS(files.npcsim({"init", "--from", "good.csv", "new"}).out, "npcsim run new/scenario.toml");
    CHECK_SAYS(files.error_of({"init", "new", "--from", "good.csv"}), "it exists already");
}

TEST_CASE("init does not round a column of shares to 0 and 1") {
    const Newcomer files;
    files.write("m.csv", "id,name,hp,attack,Dodge\n1,Wolf,100,8,0.05\n2,Bear,200,9,0.3\n");
    const Value npcs = files.start_from({"m.csv"})["tables"]["npcs"];
    CHECK(npcs["round"].is_null());
    CHECK_SAYS(files.read("sim/scenario.toml"), "it holds shares from 0 to 1");
}

} // namespace npcsim::testing::init_from_test
