#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <set>

namespace npcsim::testing::sandbox_test {
namespace {

/// The bundled duel, whose wolf has a script in a file.
struct Scripted : Sandbox {
    explicit Scripted(const std::string& lua) {
        copy_from("scenarios");
        write("ai/wolf.lua", lua);
    }
    [[nodiscard]] std::string error() const {
        return error_of({"run", "duel.toml", "--set", "npc.1.script=ai/wolf.lua"});
    }
};

std::string error_in(const std::string& body) {
    return Scripted("function on_init(self)\n" + body + "\nend\n").error();
}

} // namespace

TEST_CASE("a script's error gives the file and line and NPC and tick") {
    CHECK_SAYS(error_in("local t\nreturn t.x"),
               "ai/wolf.lua, line 3: on_init failed for NPC 100 (npc.1) in tick 1: attempt to index a nil value");
    CHECK_SAYS(Scripted("\nfunction on_init(").error(), "ai/wolf.lua, line 2");
    CHECK_SAYS(Scripted("function on_hrut() end").error(), "no event calls 'on_hrut'. Did you mean 'on_hurt'?");
    CHECK_SAYS(error_in("sim.cast('nothing')"), "unknown skill 'nothing'");
}

TEST_CASE("the sign of a NaN never shows in text") {
    for (const std::string& nan : std::vector<std::string>{"(0/0)", "-(0/0)"}) {
        CHECK_SAYS(error_in("local n = " + nan +
                            " error('<' .. n .. ' ' .. table.concat({n, 1}, n) .. ' ' .. string.upper(n) .. "
                            "string.rep(n, 2) .. string.gsub('a', 'a', function() return n end) .. '>' .. n)"),
                   "<nan nannan1 NANnannannan>nan\n");
    }
    CHECK_SAYS(error_in("local function f(...) return #{...} .. 1 + 2 .. '..' .. .5 end error(f(1, 2))"),
               ": 23..0.5\n");
    CHECK_SAYS(error_in("local x\nreturn 'a' .. x"), "attempt to concatenate a nil value, on the right of ..");
    CHECK_SAYS(error_in("return {} .. 'a'"), "attempt to concatenate a table value, on the left of ..");
}

TEST_CASE("the library has angles and takes only whole positions as Lua's own does") {
    CHECK_SAYS(error_in("error(math.deg(math.pi) .. ' ' .. tostring(math.rad(180) == math.pi))"), "180.0 true");
    for (const char* call : {"table.insert({1, 2}, 1.5, 2)", "table.remove({1, 2}, 1.5)", "table.move({1}, 1, 1, 1.5)"})
        CHECK_SAYS(error_in(call), "a position must be a whole number, not 1.5");
    CHECK_SAYS(error_in("table.insert({}, 1, 2, 3)"), "wrong number of arguments");
    CHECK_SAYS(error_in("local t = {1, 2} table.insert(t, 2.0, 9) error(table.concat(t))"), ": 192\n");
}

TEST_CASE("a script that breaks its bounds is stopped and pcall cannot catch that") {
    const std::vector<std::pair<std::string, std::string>> offences{
        {"while true do end", "1,000,000 instructions"},
        {"local s = 'x' while true do s = s .. s end", "memory"},
        {"local t = {} for i = 1, 1e9 do t = {t, t, t, t, t, t, t, t} end", "memory"},
        {"local t = {} for i = 1, 1e9 do t[i] = i end", "memory"},
        {"string.rep('x', 1e9)", "instructions"},
        {"local function f() return 1 + f() end f()", "recursion"},
        {"local function f() return f() end f()", "instructions"},
        {"local function f() pcall(f) end f()", "recursion"},
        {"local function f() string.gsub('a', 'a', f) end f()", "recursion"},
        {"string.find(string.rep('a', 40), string.rep('a*', 40) .. 'b')", "string pattern"},
        {"('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))", "string pattern"},
        {"string.gsub('abc', '.', function() while true do end end)", "instructions"},
        {"io.open('duel.toml')", "'io' is not available"},
        {"os.time()", "'os' is not available"},
        {"dofile('ai/wolf.lua')", "'dofile' is not available"},
        {"require('os')", "'require' is not available"},
        {"load('\\27Lua')", "'load' is not available"},
        {"string.dump(on_init)", "not available"},
        {"math.sin(1)", "libm"},
    };
    for (const auto& [body, problem] : offences) {
        INFO(body);
        CHECK_SAYS(error_in(body), problem);
        CHECK_SAYS(error_in("while true do pcall(function() " + body + " end) end"), problem);
    }
}

TEST_CASE("scripts that spawn scripts without end are stopped") {
    const Scripted files("function on_init() for i = 1, 200 do sim.spawn('den', 1000) end end");
    CHECK_SAYS(files.error(), "over 100,000 things in one tick");
}

TEST_CASE("a script is confined while it loads too") {
    CHECK_SAYS(Scripted("while true do end").error(), "1,000,000 instructions");
    CHECK_SAYS(Scripted(std::string("\x1bLuaT\0\x19\x93", 8)).error(), "bytecode");
    CHECK_SAYS(Scripted("x = 2 ^ 0.5").error(), "different bits");
}

TEST_CASE("a script that iterates and sorts tables gives one hash in twenty processes") {
    const Scripted files(R"(
function on_init() sim.timer(50) end
function on_timer()
  local by_name, list, sum = {}, {}, 0
  for i = 1, 60 do by_name["key" .. math.random(1000)] = i end
  for name, i in pairs(by_name) do list[#list + 1] = {rank = i % 3, i = i} end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for _, entry in ipairs(list) do sum = (sum * 31 + entry.i) % 1000003 end
  sim.set("sum", sum + by_name[next(by_name)] + #tostring(list))
  sim.timer(500)
end)");
    std::set<std::string> hashes;
    for (int i = 0; i < 20; ++i) hashes.insert(files.hash_of({"duel.toml", "--set", "npc.1.script=ai/wolf.lua"}));
    CHECK(hashes.size() == 1);
    CHECK_FALSE(hashes.contains(files.hash_of({"duel.toml"})));
}

TEST_CASE("a recording carries its scripts") {
    const Sandbox files;
    files.copy_from("scenarios/lich");
    REQUIRE(files.npcsim({"run", "lich.toml", "--record", "a.npcr"}).exit_code == 0);
    for (const char* name : {"lich.toml", "lich.lua", "formulas.lua"}) std::filesystem::remove(files.path(name));
    CHECK(files.npcsim({"replay", "a.npcr"}).exit_code == 0);
}

} // namespace npcsim::testing::sandbox_test
