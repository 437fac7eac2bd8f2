// The growth cases of the commands that record, examine and study runs.

#include "growth.hpp"

#include <fmt/format.h>

#include <array>

namespace npcsim::bench {
namespace {

/// Records a job's scenario as a.npcr, and with stronger NPCs as b.npcr.
Job recorded(Job job) {
    return std::move(job)
        .after({"run", "s.toml", "--record", "a.npcr"})
        .after({"run", "s.toml", "--record", "b.npcr", "--set", "npc.*.hp+=50"});
}

/// Returns a short world with many NPC types, and so with many metrics.
Job many_types(int count, const std::string& more = "") {
    return scenario(fmt::format("duration = '1s'\nscene.a.size = {}\n", side_for(count)) +
                    each(count, "[npc.$i]\n[spawn.$i]\nnpc = $i\nat = [$x, $y]\n" + more));
}

Job study_of(Job job, const char* command, Words options) {
    options.insert(options.begin(), {command, "s.toml", "--threads", "1"});
    return std::move(job).by(std::move(options));
}

bool is_pillar(int x, int y) { return x % 4 == 1 && y % 4 == 1; }

// clang-format off
constexpr auto command_table = std::to_array<GrowthCase>({
    {"run: recording", 700, [](int n) { return study_of(field(n), "run", {"--record", "a.npcr"}); }},
    {"run: event log", 600, [](int n) { return study_of(field(n), "run", {"--events", "a.jsonl"}); }},
    {"run: paranoid", 200, [](int n) { return study_of(field(n), "run", {"--paranoid"}); }},
    {"run: reports of many types", 400, [](int n) { return study_of(many_types(n), "run", {"--json", "--csv", "a.csv", "--html", "a.html"}); }},
    {"run: branch", 1000, [](int n) { return recorded(field(n)).by({"run", "--from", "a.npcr", "--at", "10s", "--set", "npc.1.hp=99", "--threads", "1"}); }},
    {"recordings: replay", 1500, [](int n) { return recorded(field(n)).by({"replay", "a.npcr", "--threads", "1"}); }},
    {"recordings: replay of many types", 300, [](int n) { return recorded(many_types(n)).by({"replay", "a.npcr", "--current", "--threads", "1"}); }},
    {"recordings: diff", 700, [](int n) { return recorded(field(n)).by({"diff", "a.npcr", "b.npcr"}, 1); }},
    {"recordings: diff of many types", 200, [](int n) { return recorded(many_types(n)).by({"diff", "a.npcr", "b.npcr"}, 1); }},
    {"recordings: inspect", 1000, [](int n) { return recorded(field(n)).by({"inspect", "a.npcr", "--at", "19s", "--json"}); }},
    {"recordings: explain", 1500, [](int n) { return recorded(field(n)).by({"explain", "a.npcr", "--id", "1000000"}); }},
    {"recordings: view", 300, [](int n) { return recorded(field(n)).by({"view", "a.npcr", "b.npcr", "-o", "a.html"}); }},
    {"studies: batch runs", 500, [](int n) { return study_of(field(4), "batch", {"--runs", std::to_string(n)}); }},
    {"studies: batch with many expectations", 200, [](int n) { return study_of(many_types(n, "[expect.kills.npc.$i]\nmin = 0\n"), "batch",
        {"--runs", "2", "--junit", "a.xml", "--results", "r.json"}); }},
    {"studies: sweep points", 50, [](int n) { return study_of(field(4), "sweep",
        {"--runs", "2", "--vary", fmt::format("npc.1.hp=1..{}:1", n), "--results", "r.json"}); }},
    {"studies: compare with like metrics", 200, [](int n) { return study_of(many_types(n), "compare", {"--runs", "2", "--try", "npc.1.hp=11"}); }},
    {"studies: compare with unlike metrics", 200, [](int n) { return study_of(many_types(n), "compare", {"--runs", "2", "--try", "npc.1.kind=gun"}); }},
    {"studies: merge", 200, [](int n) { return many_types(n).after({"batch", "s.toml", "--runs", "4", "--shard", "1/2", "--results", "a.json"})
        .after({"batch", "s.toml", "--runs", "4", "--shard", "2/2", "--results", "b.json"}).by({"merge", "a.json", "b.json", "--html", "a.html"}); }},
    {"path: queries", 15'000, [](int n) { return Job{}.with("a.map", text_map(side_for(n), is_pillar))
        .with("a.scen", each(n, "0 a.map 1 1 $x $y $X $y 7\n")).by({"path", "a.map", "--queries", "a.scen"}); }},
});
// clang-format on

} // namespace

std::span<const GrowthCase> command_cases() { return command_table; }

} // namespace npcsim::bench
