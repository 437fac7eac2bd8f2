#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "formats/loader.hpp"
#include "replay/recording/provenance.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::signs_test {
namespace {

struct SignFiles : Sandbox {
    SignFiles() {
        write("s.toml", "scene.s.size = 9\nnpc.1 = {}\nspawn.den = { npc = 1, at = [4, 4], spread = 1 }\n"
                        "players.p = { at = [4, 4], behavior = 'hunt', attack_min = 10, attack_max = 10 }");
    }

    [[nodiscard]] Inputs inputs_with(const std::string& assignment) const {
        return {path("s.toml"), {}, {}, {{"--set", assignment}}, {}, nullptr, path("")};
    }
    static Value settings_of(const Inputs& inputs) {
        Diagnostics diagnostics;
        return load(inputs, diagnostics).scenario.settings.to_tree();
    }
    [[nodiscard]] Value with(const std::string& assignment) const { return settings_of(inputs_with(assignment)); }
    [[nodiscard]] Value with_hp_cell(const std::string& cell) const {
        write("npcs.csv", "id,hp\n1," + cell + '\n');
        return with("tables.npcs=npcs.csv");
    }
};

std::int64_t hp_in(const Value& settings) { return settings["npc"]["1"]["hp"].integer(); }

} // namespace

TEST_CASE("a sign in an override belongs to the value") {
    const SignFiles files;
    CHECK(hp_in(files.with("npc.1.hp=+500")) == 500);
    CHECK(hp_in(files.with("npc.*.hp = +500")) == 500);
    CHECK(files.with("duration=+5s")["duration"] == Value("5s"));
    CHECK(files.with("spawn.den.spread=+2")["spawn"]["den"]["spread"] == Value(Value::List{2, 2}));
    CHECK(files.with("npc.1.name=+007")["npc"]["1"]["name"] == Value("+007"));
    CHECK(files.with("expect.kills.min=-1")["expect"]["kills"]["min"].number() == -1);
    CHECK_THROWS_WITH(
        files.with("npc.1.hp=-1"),
        "--set: npc.1.hp must be from 1 to 2147483647, not -1. To subtract from the earlier value, write npc.1.hp-=1.");
    CHECK_THROWS_WITH(files.with("npc.*.hp=-1"), NPCSIM_CONTAINS("write npc.*.hp-=1."));
    CHECK_THROWS_WITH(files.with("duration=-5s"), NPCSIM_CONTAINS("must be 0s or more, not \"-5s\". To subtract"));
    CHECK_THROWS_WITH(files.with("spawn.den.spread=-1"), NPCSIM_CONTAINS("must be from 0 to 12000, not -1"));
}

TEST_CASE("an operator or TOML's quotes make an override relative") {
    const SignFiles files;
    for (const char* assignment :
         {"npc.1.hp-=1", "npc.1.hp+=-1", "npc.1.hp*=0.99", "npc.1.hp=*0.99", "npc.1.hp='-1'", "npc.1={hp='-1'}"}) {
        INFO(assignment);
        CHECK(hp_in(files.with(assignment)) == 99);
    }
    CHECK(files.with("duration-=5s")["duration"] == Value("55s"));
    CHECK(files.with("duration+=-5s")["duration"] == Value("55s"));
}

TEST_CASE("a sign in a table's cell belongs to the number") {
    const SignFiles files;
    for (const char* cell : {"+1500", "'+1500", "\"+1,500\"", "+1500.0"})
        CHECK(hp_in(files.with_hp_cell(cell)) == 1500);
    CHECK(hp_in(files.with_hp_cell("*2")) == 200);
    CHECK_THROWS_WITH(
        files.with_hp_cell("-1"),
        NPCSIM_CONTAINS("line 2: npc.1.hp must be from 1 to 2147483647, not -1. Leave it empty for the default."));
    CHECK_THROWS_WITH(files.with_hp_cell("\"-1,500\""), NPCSIM_CONTAINS("not -1500"));
    CHECK_THROWS_WITH(files.with_hp_cell("+1.000"), NPCSIM_CONTAINS("is ambiguous"));
}

TEST_CASE("a sign in a Tiled property belongs to the number") {
    const SignFiles files;
    const auto count_from = [&](const std::string& text) {
        files.write("a.tmx", R"(<map width="9" height="9" tilewidth="1" tileheight="1"><objectgroup name="walls"/>
            <objectgroup name="spawns"><object id="1" name="pack" x="1" y="1"><properties><property name="npc" value="1"/>
            <property name="count" type="int" value=")" +
                                 text + R"("/></properties></object></objectgroup></map>)");
        return files.with("scene.s.map=a.tmx")["spawn"]["pack"]["count"].integer();
    };
    CHECK(count_from("+3") == 3);
    CHECK_THROWS_WITH(count_from("-1"),
                      NPCSIM_CONTAINS("object 1: spawn.pack.count must be from 0 to 10000000, not -1"));
}

TEST_CASE("a recorded override keeps the meaning that it had in the release that recorded it") {
    const SignFiles files;
    const Path recording = files.path("a.npcr");
    const Value old_source = parse_json(R"({"scenario":"s.toml","tunings":[],"overrides":["npc.1.hp=+500"]})");
    CHECK(hp_in(SignFiles::settings_of(inputs_from(old_source, recording))) == 600);
    const Value new_source = describe_inputs(files.inputs_with("npc.1.hp=+500"), recording);
    CHECK(hp_in(SignFiles::settings_of(inputs_from(new_source, recording))) == 500);
}

TEST_CASE("studies read signs as --set does and tune writes a tuning that means the same") {
    const SignFiles files;
    CHECK_SAYS(files.error_of({"compare", "s.toml", "--try", "npc.1.hp=-1"}), "write npc.1.hp-=1");
    CHECK_SAYS(files.error_of({"sweep", "s.toml", "--vary", "npc.1.hp=-10..10:10"}), "write npc.1.hp-=10");
    // The hunter kills the one NPC in hits of 10, so the damage dealt is the NPC's HP.
    for (const char* axis : {"npc.1.hp+=-90..0:10", "npc.1.hp-=0..90:10", "npc.1.hp=+10..+100:10"}) {
        INFO(axis);
        REQUIRE(
            files.npcsim({"tune", "s.toml", "--vary", axis, "--target", "damage_dealt=40", "-o", "t.toml"}).exit_code ==
            0);
        CHECK(hp_in(SignFiles::settings_of({files.path("s.toml"), {}, {files.path("t.toml")}, {}, {}})) == 40);
    }
}

} // namespace npcsim::testing::signs_test
