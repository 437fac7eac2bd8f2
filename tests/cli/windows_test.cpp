// What only the Windows program does, and that it gives the bytes of the Linux one. `./dev windows test` runs these.

#include "formats/io/encoding.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#define ONLY_ON_WINDOWS() SKIP_UNLESS(is_windows(), "./dev windows test runs this")

namespace npcsim::testing::windows_test {
namespace {

struct Scenarios : Sandbox {
    Scenarios() { copy_from("scenarios"); }

    /// Runs a script that must succeed, and returns what it prints.
    [[nodiscard]] std::string output_of(const std::string& lines) const {
        const Output outcome = script("set -e\n" + lines);
        INFO(lines << '\n' << outcome.err);
        REQUIRE(outcome.exit_code == 0);
        return outcome.out;
    }

    /// Runs `lines` while a program has the file open.
    [[nodiscard]] Output while_held(const std::string& excel_arguments, const std::string& lines) const {
        return script(fmt::format("excel {} & await '[ -e held ]'; {}; code=$?; rm held; wait; exit $code",
                                  excel_arguments, lines));
    }
};

/// Runs a script with each program in a folder of its own. All that they print and write must be the same.
void check_same_bytes(const std::string& lines) {
    const Scenarios windows;
    const Scenarios debian;
    const std::string logged = "{\n" + lines + "\n} >printed 2>said";
    static_cast<void>(windows.output_of(logged));
    static_cast<void>(debian.output_of(fmt::format("npcsim() {{ '{}' \"$@\"; }}\n{}", linux_program(), logged)));
    const Output difference = windows.run({"diff", "--recursive", "--exclude=.*", ".", debian.path("")});
    INFO(difference.out.substr(0, 4000));
    CHECK(difference.exit_code == 0);
}

} // namespace

TEST_CASE("Windows gives Linux's bytes for the runs of the bundled scenarios") {
    ONLY_ON_WINDOWS();
    check_same_bytes(R"sh(mkdir r
        for name in boss classic demo dungeon lich raid siege town wuxing; do
            npcsim run $name/$name.toml --duration 20s --json --by skill --record r/$name.npcr --events $name.jsonl \
                --html $name.html --csv $name.csv || [ $? = 1 ]
        done
        npcsim run demo/demo.toml --duration 20s --tuning demo/harder.toml --record r/harder.npcr --csv m.xlsx
        npcsim replay r --current --json --junit r.xml
        npcsim diff r/demo.npcr r/harder.npcr --json || [ $? = 1 ]
        npcsim view r/demo.npcr r/harder.npcr -o v.html
        npcsim export wuxing/wuxing.toml --set 'npc.*.level+=1' -o exported --json || [ $? = 1 ]
        npcsim init --from dungeon/npcs.csv new || [ $? = 1 ]
        npcsim run duel.toml --record - >piped.npcr)sh");
}

TEST_CASE("Windows gives Linux's bytes for studies and their statistics") {
    ONLY_ON_WINDOWS();
    check_same_bytes(R"sh(
        npcsim batch boss/boss.toml --runs 40 --by skill --why lose --json --results b.json --html b.html || [ $? = 1 ]
        npcsim compare sparring.toml --try 'npc.*.hp*=1.1' --runs 57 --json --csv c.csv --html c.html
        npcsim sweep sparring.toml --vary npc.1.hp=100,200,300 --vary npc.1.defense=0,5 --runs 9 --json
        npcsim sweep bestiary/bestiary.toml --pivot --vary players.hero.base=warrior,rogue --vary spawn.foe.npc=1..6 --runs 8 --json
        npcsim tune sparring.toml --vary npc.1.hp=100..9000 --target duration_ms=20s --runs 64 --json --quiet || [ $? = 1 ])sh");
}

TEST_CASE("Windows gives Linux's bytes for an imported server") {
    ONLY_ON_WINDOWS();
    const Path servers = shared_file("data/servers");
    NEEDS_SHARED(servers);
    check_same_bytes(fmt::format(
        "for kind in rathena hercules; do npcsim import $kind '{}'/$kind -o $kind --json; done", servers.string()));
}

TEST_CASE("Windows gives Linux's text for Lua's numbers") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    files.write("s.toml", "scene.s.size = 4\nnpc.1.script = 'a.lua'\nspawn.a = { npc = 1, at = [1, 1] }");
    files.write("a.lua", R"lua(function on_init(self)
        local all = {}
        for _, x in ipairs{0.1, 2.5, 1e15, 1e100, -0.0, 1/3, 5e-324, 1/0, 1e23, tonumber("0x1.8p1"), tonumber("2.2250738585072011e-308")} do
            all[#all + 1] = tostring(x) .. string.format(" %g %.0f %.17g %10.3e %a %.2a %q", x, x, x, x, x, x, x)
        end
        error(table.concat(all, "|") .. string.format("%d %x %5s", math.mininteger, -1, 7.5 % -2) .. 0/0)
    end)lua");
    const std::string on_linux = files.run({linux_program(), "run", "s.toml"}).err;
    CHECK_SAYS(on_linux, "1e+15 1e+15 1000000000000000");
    CHECK(files.error_of({"run", "s.toml"}) == on_linux);
}

TEST_CASE("each system replays the other's recordings") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    const std::string golden = project_file("replays").string();
    CHECK(files.npcsim({"replay", golden, "--json"}).out ==
          files.run({linux_program(), "replay", golden, "--json"}).out);
    make_folder(files.path("录像"));
    REQUIRE(files
                .npcsim({"run", R"(.\lich\lich.toml)", "--ticks", "200", "--set", R"(rules.formulas=lich\formulas.lua)",
                         "--record", R"(录像\w.npcr)"})
                .exit_code < 2);
    REQUIRE(
        files.run({linux_program(), "run", "demo/demo.toml", "--ticks", "200", "--record", "录像/l.npcr"}).exit_code <
        2);
    for (const std::string& replayer : {program(), linux_program()})
        CHECK_SAYS(files.run({replayer, "replay", "录像", "--current"}).out, "2 of 2 recordings verified");
}

TEST_CASE("Chinese names and backslashes and drives and shares all lead to the file") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    static_cast<void>(files.output_of(R"sh(mkdir -p "$WINEPREFIX/dosdevices/unc/server" 共享 盘
        ln -sfn "$PWD/共享" "$WINEPREFIX/dosdevices/unc/server/策划"; ln -sfn "$PWD/盘" "$WINEPREFIX/dosdevices/q:"
        mv dungeon '盘/地 牢𠮷'; cp -r 盘/* 共享)sh"));
    const std::string hash =
        files.run({linux_program(), "run", "盘/地 牢𠮷/dungeon.toml", "--ticks", "50", "--json"}).json()["hash"].text();
    for (const std::string folder : {R"(盘\地 牢𠮷\)", R"(Q:\地 牢𠮷\)", "q:/地 牢𠮷/", R"(\\server\策划\地 牢𠮷\)"}) {
        INFO(folder);
        for (const std::string& recording : {std::string("甲.npcr"), folder + "乙.npcr"}) {
            CHECK(files.hash_of({folder + "dungeon.toml", "--ticks", "50", "--record", recording}) == hash);
            CHECK(files.npcsim({"replay", recording, "--current"}).exit_code == 0);
        }
        CHECK(files.npcsim({"inspect", folder + "乙.npcr", "--json"}).json()["source"]["scenario"] ==
              Value("dungeon.toml"));
        CHECK(files.npcsim({"export", folder + "dungeon.toml", "--set", "npc.1.hp=77", "-o", folder + R"(出\口)"})
                  .exit_code == 0);
    }
    CHECK_SAYS(files.read("共享/地 牢𠮷/出/口/npcs.csv"), ",77,");
    CHECK_SAYS(files.npcsim({"run", "duel.toml", "--set", "npc.1.name=狼王"}).out, "狼王");
    CHECK_SAYS(files.error_of({"run", R"(Q:\没有.toml)"}), "Q:/没有.toml: cannot open it: No such file");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--csv", "a?.csv"}), "Windows allows none of");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--csv", "new.csv", "--html", "NEW.csv"}),
               "it is also another output");
    CHECK(files.npcsim({"run", "duel.toml", "--csv", "NUL", "--events", "nul"}).exit_code == 0);
    static_cast<void>(files.output_of(R"sh(rm "$WINEPREFIX"/dosdevices/{q:,unc/server/策划})sh"));
}

TEST_CASE("the Windows program expands the wildcards that PowerShell leaves to it") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    CHECK(
        files.output_of(
            R"sh(mkdir 片; for i in 1 2; do npcsim batch sparring.toml --runs 4 --shard $i/2 --results 片/shard-$i.json --quiet; done
        npcsim merge '片\shard-*.json' --json)sh") == files.output_of("npcsim batch sparring.toml --runs 4 --json"));
}

TEST_CASE("Windows reads and writes each code page as Linux does") {
    ONLY_ON_WINDOWS();
    for (const auto& [encoding, name] : {std::pair{"gbk", "狼王镕"},
                                         {"GB18030", "狼王镕"},
                                         {"big5", "許功蓋"},
                                         {"cp949", "늑대똠"},
                                         {"cp932", "狼ソ①"},
                                         {"windows-1252", "Loup€é"},
                                         {"ISO-8859-2", "Wilkł"},
                                         {"koi8-r", "Волк"},
                                         {"UTF-16BE", "狼𠮷"}}) {
        INFO(encoding);
        const Scenarios files;
        const std::string table = fmt::format("id,name,hp\r\n1,{},50\r\n", name);
        files.write("n.csv", transcode(table, "UTF-8", encoding).value());
        files.write("s.toml", fmt::format("scene.s.size = 4\nspawn.a = {{ npc = 1, at = [1, 1] }}\ntables.npcs = {{ "
                                          "file = 'n.csv', encoding = '{}' }}",
                                          encoding));
        CHECK_SAYS(files.output_of("npcsim run s.toml --ticks 1; npcsim export s.toml --set npc.1.hp=60 -o out"), name);
        CHECK(files.read("out/n.csv") == transcode(replaced(table, "50", "60"), "UTF-8", encoding));
    }
    check_same_bytes(
        R"sh(echo "tables.npcs = { file = 'n.csv', encoding = 'windows-1252' }" >t.toml; printf 'id,name\n1,Wolf\n' >n.csv
        echo 'scene.s.size = 4' >>t.toml; npcsim export t.toml --set npc.1.name=Wołf -o out || echo $?
        printf 'id,name\n1,Wolf\n2,\xff\xff\n' >n.csv; npcsim run duel.toml --set tables.npcs=n.csv || echo $?
        sed -i s/windows-1252/cp1/ t.toml; npcsim run t.toml || echo $?)sh");
}

TEST_CASE("a workbook that Excel holds open is read but not replaced") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    const std::string run = "npcsim run wuxing/wuxing.toml --ticks 20 --json";
    CHECK(files.while_held("wuxing/wuxing.xlsx", run).out == files.script(run).out);
    CHECK_SAYS(files.while_held("wuxing/wuxing.xlsx alone", run).err,
               "wuxing/wuxing.xlsx: cannot open it: another program, such as Excel, has it open");

    for (const char* name : {"m.xlsx", "r.html"}) files.write(name, "precious");
    // The study would take days, so the refusal comes before the work.
    const Output refused =
        files.while_held("m.xlsx", "npcsim batch sparring.toml --runs 1000000000 --html r.html --csv m.xlsx");
    CHECK(refused.exit_code == 2);
    CHECK_SAYS(refused.err, "m.xlsx: cannot write it: another program, such as Excel, has it open. Close it there");
    for (const char* name : {"m.xlsx", "r.html"}) CHECK(files.read(name) == "precious");
    CHECK(files.script("ls | grep partial").out.empty());

    permissions(files.path("m.xlsx"), std::filesystem::perms::owner_read);
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--csv", "m.xlsx"}), "it is read-only");
}

TEST_CASE("a workbook that Excel opens during a run stops every file from being replaced") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    for (const char* name : {"m.xlsx", "r.html"}) files.write(name, "precious");
    // The events fill the pipe, so the run cannot end before the workbook is held.
    const Output refused =
        files.script(R"sh(npcsim run siege/siege.toml --duration 2m --events - --html r.html --csv m.xlsx |
        { read -r; excel m.xlsx & await '[ -e held ]'; cat >/dev/null; }; rm held)sh");
    CHECK_SAYS(refused.err, "m.xlsx: cannot write it: another program");
    for (const char* name : {"m.xlsx", "r.html"}) CHECK(files.read(name) == "precious");
}

TEST_CASE("a watch runs again once a locked table is let go") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    const Output watched = files.script(R"sh(excel demo/npc.dict alone & await '[ -e held ]'
        env --default-signal npcsim run demo/demo.toml --ticks 7 --json --watch >out 2>log &
        await 'grep -q waiting log'; rm held; await '[ -s out ]'; kill -INT $!; wait $!)sh");
    CHECK(watched.exit_code == 130);
    CHECK_SAYS(files.read("log"), "such as Excel, has it open");
    CHECK_SAYS(files.read("out"), R"({"ticks":7,)");
}

TEST_CASE("a Windows console shows Chinese text") {
    ONLY_ON_WINDOWS();
    CHECK_SAYS(
        Scenarios().output_of(
            "script -qec 'stty cols 120 rows 50; npcsim run duel.toml --set npc.1.name=狼王' /dev/null </dev/null"),
        "狼王");
}

TEST_CASE("the zip has the program and the scenarios and the licences") {
    ONLY_ON_WINDOWS();
    const Scenarios files;
    const std::string listing =
        files.output_of(fmt::format(R"sh(cmake -E tar xf '{}'/npcsim-*-windows.zip; cd npcsim-*-windows
        wine npcsim.exe run 'scenarios\duel.toml'; ls LICENSE licences)sh",
                                    project_file("build/windows").string()));
    for (const char* part : {"Hash ", "LICENSE", "lua5.4.txt", "onetbb.txt", "libjs-chart.js.txt", "mingw-w64.txt"})
        CHECK_SAYS(listing, part);
    // Every Windows has these libraries.
    CHECK(files.output_of("x86_64-w64-mingw32-objdump -p npcsim-*-windows/npcsim.exe | sed -n 's/.*DLL Name: //p' | "
                          "sort -f | xargs") == "ADVAPI32.dll KERNEL32.dll msvcrt.dll ole32.dll SHELL32.dll\n");
}

} // namespace npcsim::testing::windows_test
