#include "ops/support/shell_words.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::powershell_test {
namespace {

using platform::Shell;

struct Session : Sandbox {
    [[nodiscard]] bool has_powershell() const { return script("command -v pwsh").exit_code == 0; }

    [[nodiscard]] std::string powershell(const std::string& lines) const {
        write("lines.ps1", lines);
        const Output outcome = script("POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off "
                                      "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 pwsh -NoProfile -File lines.ps1");
        CHECK(outcome.err.empty());
        return outcome.out;
    }
};

} // namespace

TEST_CASE("a printed word is spelt alike for both shells wherever it can be") {
    for (const auto& [text, word] : {std::pair{"npc.1.hp=10,20", "npc.1.hp=10,20"},
                                     {"狼", "狼"},
                                     {"npc.*.hp*=1.1", "'npc.*.hp*=1.1'"},
                                     {"@boss", "'@boss'"},
                                     {"“狼”", "'“狼”'"},
                                     {"狼　王", "'狼　王'"},
                                     {"Bob's.toml", "\"Bob's.toml\""}}) {
        CHECK(shell_word(text, Shell::posix) == word);
        CHECK(shell_word(text, Shell::powershell) == word);
    }
    CHECK(shell_word("it's $5", Shell::posix) == R"('it'\''s $5')");
    CHECK(shell_word("it's $5\n", Shell::powershell) == R"ps("it's `$5$([char]10)")ps");
}

TEST_CASE("a printed word reaches a program through PowerShell as it was") {
    const Session files;
    SKIP_UNLESS(files.has_powershell(), "pwsh is not on the PATH");
    std::string line = "/usr/bin/printf '<%s>'";
    std::string expected;
    for (const std::string text : {"plain",
                                   "",
                                   "a b",
                                   "it's $(true) `x` \\n",
                                   "it's",
                                   "two\nlines",
                                   "\x1b[2J'%s\\",
                                   "狼",
                                   "@a",
                                   "a,b",
                                   "a,",
                                   "a,,b",
                                   "hp=10,020,1e3",
                                   "1.50,0x10",
                                   "007",
                                   "1kb",
                                   "-a.b",
                                   "-1",
                                   "--%x",
                                   "‘a’ “b”",
                                   "a’b",
                                   "–a",
                                   "a　b",
                                   "a#b",
                                   "{row}",
                                   "1..5:2",
                                   "name=\"Big Wolf\"",
                                   "a;b",
                                   "50%",
                                   "~"}) {
        line += ' ' + shell_word(text, Shell::powershell);
        expected += '<' + text + '>';
    }
    CHECK(files.powershell(line) == expected);
}

TEST_CASE("the command that a study prints gives its run again in PowerShell") {
    const Session files;
    SKIP_UNLESS(files.has_powershell(), "pwsh is not on the PATH");
    files.write("Bob's 决斗.toml", read_file(project_file("scenarios/duel.toml")));
    const Value batch =
        files.npcsim({"batch", "Bob's 决斗.toml", "--set", "npc.*.hp*=1.5", "--runs", "1", "--seed", "4", "--json"})
            .json();
    CHECK(files.powershell(batch["examples"].list().at(0)["command"].text() + " --json") ==
          files.npcsim({"run", "Bob's 决斗.toml", "--set", "npc.*.hp*=1.5", "--seed", "4", "--json"}).out);
}

TEST_CASE("PowerShell completes commands and options and choices") {
    const Session files;
    const std::string script = files.npcsim({"completions", "powershell"}).out;
    CHECK(std::ranges::all_of(script, [](unsigned char c) { return c < 0x80; }));
    SKIP_UNLESS(files.has_powershell(), "pwsh is not on the PATH");
    files.write("boss.toml", "");
    CHECK(files.powershell(R"ps(npcsim completions powershell | Out-String | Invoke-Expression
        foreach ($line in 'npcsim ex', 'npcsim run --wa', 'npcsim.exe run boss.toml --schedule ', 'npcsim run --detail=h',
                          'npcsim completions p', 'npcsim run bo', 'npcsim batch --runs 5 --op', 'npcsim --v') {
            (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join ' '
        })ps") == "explain export\n--watch\nevents poll\n--detail=hash\npowershell\n./boss.toml\n--open\n--version\n");
}

} // namespace npcsim::testing::powershell_test
