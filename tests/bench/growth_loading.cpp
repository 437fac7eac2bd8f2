// The growth cases of loading: each kind of table and map, each way in which rows refer to each other, and bad input.

#include "formats/binary/struct_file.hpp"
#include "growth.hpp"
#include "support/zip.hpp"

#include <fmt/format.h>

#include <array>

namespace npcsim::bench {
namespace {

/// Checks a scenario that has one scene with room for `count` camps, the NPC type 0, and then `toml`.
Job check_of(int count, const std::string& toml, int exit_code = 0) {
    return scenario(fmt::format("scene.a.size = {}\nnpc.0 = {{}}\n{}", side_for(count), toml)).checked(exit_code);
}

Job rows_of(int count, std::string_view row, int exit_code = 0) { return check_of(count, each(count, row), exit_code); }

Job table_of(int count, const std::string& kind, const std::string& header, std::string_view row, int exit_code = 0) {
    return check_of(count, "tables." + kind + " = 'a.csv'", exit_code).with("a.csv", header + '\n' + each(count, row));
}

/// Returns a workbook whose sheets each have `rows` NPC types, with their names in shared strings.
std::string workbook_of(int sheets, int rows) {
    const std::string type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/";
    testing::ZipMembers parts{
        {"_rels/.rels",
         "<Relationships><Relationship Type='" + type + "officeDocument' Target='book.xml'/></Relationships>"},
        {"book.xml", "<workbook><sheets>" + each(sheets, "<sheet name='s$i' id='r$i'/>") + "</sheets></workbook>"},
        {"_rels/book.xml.rels", "<Relationships><Relationship Type='" + type + "sharedStrings' Target='strings.xml'/>" +
                                    each(sheets, "<Relationship Id='r$i' Target='s$i.xml'/>") + "</Relationships>"},
        {"strings.xml",
         "<sst><si><t>id</t></si><si><t>name</t></si>" + each(sheets * rows, "<si><t>Wolf $i</t></si>") + "</sst>"}};
    for (int sheet = 0; sheet < sheets; ++sheet) {
        std::string xml = "<worksheet><sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>";
        for (int id = sheet * rows + 1; id <= (sheet + 1) * rows; ++id)
            xml += fmt::format("<row><c><v>{}</v></c><c t='s'><v>{}</v></c></row>", id, id + 1);
        parts.emplace_back(fmt::format("s{}.xml", sheet + 1), xml + "</sheetData></worksheet>");
    }
    return testing::zip_of(parts);
}

Job tiled_of(int count, std::string_view objects, const std::string& toml = "") {
    return check_of(count, "scene.a.map = 'a.tmx'\n" + toml)
        .with("a.tmx",
              fmt::format("<map width='{0}' height='{0}' tilewidth='1' tileheight='1'><objectgroup name='walls'/>"
                          "<objectgroup>{1}</objectgroup></map>",
                          side_for(count), each(count, objects)));
}

/// Every block of 16 × 16 cells is walled in.
bool is_cell_wall(int x, int y) { return x % 16 == 0 || y % 16 == 0; }

Job walled_in(int count, const std::string& toml) {
    return check_of(count, "scene.a.map = 'a.map'\n" + toml).with("a.map", text_map(side_for(count), is_cell_wall));
}

Job many_files(Job job, int count, const std::string& name, const std::string& bytes) {
    for (int i = 1; i <= count; ++i)
        job.files.emplace_back(fmt::format(fmt::runtime(name), i), fmt::format(fmt::runtime(bytes), i));
    return job;
}

Job scenes_with_point_files(int count) {
    Job job = scenario("[npc.1]\n" + each(count, "[scene.s$i]\nsize = 5\npos = 'p$i.pos'\n"));
    for (int i = 1; i <= count; ++i) {
        std::string bytes;
        for (const int number : {1, i, 2, 2, 1, 500}) append_int32(bytes, number);
        job.files.emplace_back(fmt::format("p{}.pos", i), bytes);
    }
    return job;
}

Words export_with(const char* change) { return {"export", "s.toml", "--set", change, "-o", "out"}; }

// clang-format off
constexpr auto loading_table = std::to_array<GrowthCase>({
    {"load: types and spawns", 2000, [](int n) { return rows_of(n, "[npc.$i]\nhp = 50\n[spawn.m$i]\nnpc = $i\nat = [$x, $y]\n"); }},
    {"load: dotted keys", 2000, [](int n) { return rows_of(n, "npc.$i.hp = 50\nnpc.$i.exp = 5\nspawn.m$i.npc = $i\nspawn.m$i.at = [$x, $y]\n"); }},
    {"load: skills and statuses", 1200, [](int n) { return rows_of(n, "[status.s$i]\neffect = 'stun'\n[skill.skill$i]\nstatus = 's$i'\n"
        "area = { life_ms = 1000 }\nsummon = { npc = 0 }\n"); }},
    {"load: profiles", 2000, [](int n) { return rows_of(n, "[ai.a$i]\nbase = 'fierce'\nnumber = $i0\n[npc.$i]\nai = $i0\n"
        "[spawn.m$i]\nnpc = $i\nai = 'a$i'\nat = [$x, $y]\nwaypoints = [[$x, $y]]\n"); }},
    {"load: groups, jobs and parties", 1500, [](int n) { return rows_of(n, "[job.j$i]\n[players.p$i]\njob = 'j$i'\nparty = 'p$i'\nat = [$x, $y]\n"
        "[trigger.t$i]\nwhen = [{ condition = 'party_dead', party = 'p$i' }]\nthen = [{ action = 'lose' }]\n"); }},
    {"load: triggers on one party", 3000, [](int n) { return check_of(1, fmt::format("players.p = {{ party = 'p', count = {}, at = [1, 1] }}\n", n) +
        each(n, "[trigger.t$i]\nwhen = [{ condition = 'party_dead', party = 'p' }]\nthen = [{ action = 'lose' }]\n")); }},
    {"load: triggers that spawn", 1200, [](int n) { return rows_of(n, "[ai.a$i]\n[spawn.m$i]\nnpc = 0\nat = [$x, $y]\n[trigger.t$i]\nevery_ms = 1000\n"
        "then = [{ action = 'spawn', spawn = 'm$i' }, { action = 'spawn', npc = 0, ai = 'a$i', at = [$x, $y] }, { action = 'set_ai', npc = 0, ai = 'a$i' }]\n"); }},
    {"load: trigger variables", 3000, [](int n) { return rows_of(n, "[trigger.t$i]\nwhen = [{ condition = 'variable', variable = 'v$h', min = 1 }]\n"
        "then = [{ action = 'set_variable', variable = 'v$i', value = 1 }]\n"); }},
    {"load: commands", 6000, [](int n) { return check_of(n, "players.p = { id = 1, at = [1, 1] }\n" +
        each(n, "[[command]]\ntime = '$ims'\nid = 1\naction = 'move'\nto = [$x, $y]\n")); }},
    {"load: tags and selectors", 2500, [](int n) { return rows_of(n, "[npc.$i]\ntags = ['t$i', 'all']\n[npc.'@t$i']\nhp = '*2'\n"); }},
    {"load: one drop group for all types", 1500, [](int n) { return check_of(n, "expect.kills.min = 0\ndrop.d.items = [" +
        each(n, "{ item = 'i$i', chance_per_10000 = 0, attributes = 'd' },") + "]\n" +
        each(n, "[npc.$i]\ndrops = ['d']\n[spawn.m$i]\nnpc = $i\nat = [$x, $y]\n")); }},
    {"load: expectations", 700, [](int n) { return rows_of(n, "[npc.$i]\n[spawn.m$i]\nnpc = $i\nat = [$x, $y]\n[expect.kills.npc.$i]\nmin = 0\n")
        .by({"run", "s.toml", "--ticks", "1", "--threads", "1"}); }},
    {"load: scripts that name spawns", 300, [](int n) { return rows_of(n, "[spawn.m$i]\nnpc = 0\nat = [$x, $y]\n"
        "[script.s$i]\nsource = 'function on_init() sim.spawn(\"m$i\", 1) end'\n"); }},
    {"load: one script file for all types", 3000, [](int n) { return rows_of(n, "[npc.$i]\nscript = 'a.lua'\n")
        .with("a.lua", each(n, "-- type $i\n") + "function on_init() end"); }},
    {"load: ids from names", 4000, [](int n) { return check_of(n, each(n, "[spawn.m$i]\nnpc = 0\nat = [$x, $y]\n") +
        fmt::format("[spawn.z]\nnpc = 0\nat = [1, 1]\ncount = {}\n", n * 2)); }},
    {"load: tunings", 2000, [](int n) {
        Job job = many_files(rows_of(n, "[npc.$i]\n"), n, "t{}.toml", "npc.{}.hp = 5");
        for (int i = 1; i <= n; ++i) job.command.push_back(fmt::format("--tuning=t{}.toml", i));
        return job; }},

    {"table: npcs", 4000, [](int n) { return table_of(n, "npcs", "id,name,hp,atkMax", "$i,Wolf,\"1,200\",9\n"); }},
    {"table: spawns", 5000, [](int n) { return table_of(n, "spawns", "id,npc,x,y", "$i,0,$x,$y\n"); }},
    {"table: skills", 3000, [](int n) { return table_of(n, "skills", "name,range,radius,cooldown_ms,warmup_ms,power_percent,hate_percent,taunt",
        "k$i,3,1,500,200,150%,50%,yes\n"); }},
    {"table: players", 4000, [](int n) { return table_of(n, "players", "name,x,y,behavior", "p$i,$x,$y,hunt\n"); }},
    {"table: drops", 5000, [](int n) { return table_of(n, "drops", "group,item,chance_per_10000", "g$i,fang,5\ng$i,i$i,9\n"); }},
    {"table: ignored columns", 1600, [](int n) { return check_of(1, "tables.npcs = { file = 'a.csv', ignore = [" + each(n, "'extra$i',") + "] }")
        .with("a.csv", "id" + each(n, ",extra$i") + each(200, "\n$i" + each(n, ",7"))); }},
    {"table: many files", 500, [](int n) { return many_files(check_of(1, "tables.npcs = [" + each(n, "'n$i.csv',") + "]"), n, "n{}.csv", "id,hp\n{},5\n"); }},
    {"table: workbook", 5000, [](int n) { return check_of(1, "tables.npcs = 'a.xlsx'").with("a.xlsx", workbook_of(1, n)); }},
    {"table: workbook of many sheets", 150, [](int n) { return check_of(1, "tables.npcs = [" + each(n, "{ file = 'a.xlsx', sheet = 's$i' },") + "]")
        .with("a.xlsx", workbook_of(n, 20)); }},
    {"table: dictionary", 3000, [](int n) { return check_of(1, "tables.dict = 'a.dict'").with("a.csv", "id,name,hp\n" + each(n, "$i,Wolf,50\n"))
        .after({"convert", "a.csv", "a.dict"}); }},
    {"table: bare world", 5000, [](int n) { return Job{}.with("n.csv", "id,name,hp\n1,Wolf,50\n").with("p.csv", "id,npc,x,y\n" + each(n, "$i,1,$x,$y\n"))
        .after({"convert", "n.csv", "a.dict"}).after({"convert", "p.csv", "a.pos"}).by({"run", "--dict", "a.dict", "--pos", "a.pos", "--ticks", "1"}); }},
    {"table: convert", 20'000, [](int n) { return Job{}.with("a.csv", "id,name,hp\n" + each(n, "$i,Wolf,50\n")).by({"convert", "a.csv", "a.dict"}); }},

    {"map: text", 25'000, [](int n) { return walled_in(n, ""); }},
    {"map: many files", 800, [](int n) { return many_files(scenario(each(n, "[scene.s$i]\nmap = 'm$i.map'\n")).checked(), n, "m{}.map", text_map(64, is_cell_wall)); }},
    {"map: shared by many scenes", 1000, [](int n) { return scenario("[npc.1]\n" + each(n, "[scene.s$i]\nmap = 'a.map'\n[spawn.m$i]\nscene = 's$i'\n"
        "npc = 1\nat = [$x, $y]\n")).with("a.map", text_map(side_for(n), is_cell_wall)).checked(); }},
    {"map: Tiled tiles", 1000, [](int n) { const int side = side_for(n); return check_of(n, "scene.a.map = 'a.tmj'").with("a.tmj", fmt::format(
        R"({{"width":{0},"height":{0},"tilewidth":1,"tileheight":1,"layers":[{{"name":"walls","type":"tilelayer","data":[{1}0]}}]}})",
        side, fmt::to_string(fmt::join(std::vector<std::string_view>(side * side - 1, "0,"), "")))); }},
    {"map: Tiled objects with linked routes", 1500, [](int n) { return tiled_of(n, "<object id='$i0' class='spawn' x='$x' y='$y'><properties>"
        "<property name='npc' value='0'/><property name='waypoints' type='object' value='$i1'/></properties></object>"
        "<object id='$i1' class='route' x='$x' y='$y'><polyline points='0,0 3,3'/></object>"); }},
    {"map: Tiled routes of other rows", 2000, [](int n) { return tiled_of(n, "<object id='$i' name='m$i' class='route' x='$x' y='$y'/>",
        each(n, "[spawn.m$i]\nnpc = 0\nat = [$x, $y]\n")); }},

    {"errors: bad rows", 3000, [](int n) { return table_of(n, "npcs", "id,hp,exp", "$i,lots,-1\n", 2); }},
    {"errors: duplicate ids", 4000, [](int n) { return rows_of(n, "[spawn.m$i]\nid = 1\nnpc = 0\nat = [$x, $y]\n", 2); }},
    {"errors: unknown keys", 2000, [](int n) { return rows_of(n, "[npc.$i]\nalert_raduis = 3\n", 2); }},
    {"errors: misspelt names", 2000, [](int n) { return rows_of(n, "[skill.strike_$i]\n[npc.$i]\nskills = ['stirke_$i']\n", 2); }},
    {"errors: unknown names", 2000, [](int n) { return rows_of(n, "[npc.$i]\n[spawn.m$i]\nnpc = $i00002\nat = [$x, $y]\n"
        "[drop.loot_$i]\n[npc.$i00001]\ndrops = ['missing$i']\n", 2).by({"run", "s.toml"}, 2); }},
    {"errors: unknown bases", 2000, [](int n) { return rows_of(n, "[players.group_$i]\nbase = 'gruop_$i'\nat = [1, 1]\n", 2); }},
    {"errors: unknown scenes and parties", 800, [](int n) { return rows_of(n, "[scene.zone_$i]\nsize = 4\n[players.p$i]\nscene = 'a'\nparty = 'team_$i'\nat = [1, 1]\n"
        "[trigger.s$i]\nscene = 'zoen_$i'\nevery_ms = 50\nthen = [{ action = 'win' }]\n"
        "[trigger.p$i]\nwhen = [{ condition = 'party_dead', party = 'taem_$i' }]\nthen = [{ action = 'win' }]\n", 2); }},
    {"errors: unknown metrics", 400, [](int n) { return rows_of(n, "[npc.$i]\n[spawn.m$i]\nnpc = $i\nat = [$x, $y]\n[expect.kils.npc.$i]\nmin = 0\n", 2); }},
    {"warnings: sealed pockets", 3000, [](int n) { return walled_in(n, each(n, "[spawn.m$i]\nnpc = 0\nat = [$x, $y]\n")); }},
    {"warnings: spawns spread over a whole map", 3000, [](int n) { return walled_in(n, "[spawn.one]\nnpc = 0\nat = [1, 1]\n" +
        each(n, "[spawn.m$i]\nnpc = 0\nat = [$x, $y]\nspread = 12000\n")); }},
    {"warnings: blocked homes and rounded timers", 3000, [](int n) { return walled_in(n, each(n, "[spawn.m$i]\nnpc = 0\nat = [$x, 0]\nrespawn_ms = $i\n")); }},
    {"warnings: changes without effect", 3000, [](int n) { return rows_of(n, "[npc.$i]\n").with("t.toml", each(n, "[npc.$i]\nhp = '*1.001'\nlevel = 2\n"))
        .by({"check", "s.toml", "--tuning", "t.toml"}); }},

    {"export: many files", 250, [](int n) { return scenes_with_point_files(n).by(export_with("spawn.*.respawn_ms=900")); }},
    {"export: many rows", 1500, [](int n) { return table_of(n, "npcs", "id,hp", "$h,50\n").by(export_with("npc.*.hp*=2")); }},
    {"export: a large drop group", 1500, [](int n) { return table_of(n, "drops", "group,item,count", "g,i$i,1\n")
        .with("t.toml", "drop.g.items = [" + each(n, "{ item = 'i$i', count = 2 },") + "]").by({"export", "s.toml", "--tuning", "t.toml", "-o", "out"}); }},
});
// clang-format on

} // namespace

std::span<const GrowthCase> loading_cases() { return loading_table; }

} // namespace npcsim::bench
