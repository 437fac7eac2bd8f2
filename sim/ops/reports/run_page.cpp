#include "ops/reports/run_page.hpp"

#include "formats/output/wording.hpp"
#include "metrics/boss.hpp"
#include "metrics/expectations.hpp"
#include "ops/reports/page_parts.hpp"
#include "ops/support/placeholders.hpp"
#include "ops/support/shell_words.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

std::string answer_of_run(const RunSummary& result) {
    const Value& metrics = result.metrics;
    const char* opening = result.outcome == Outcome::win    ? "A win after"
                          : result.outcome == Outcome::lose ? "A loss after"
                                                            : "In";
    return fmt::format("{} {}{} players killed {} and died {}.", opening,
                       format_duration(Millis{metrics["duration_ms"].integer()}),
                       result.outcome == Outcome::timeout ? "," : ":", counted(metrics["kills"].integer(), "NPC"),
                       counted(metrics["player_deaths"].integer(), "time"));
}

std::string command_of_run(const Inputs& inputs, const std::string& branched_from, const History& history) {
    std::string arguments = arguments_for(inputs);
    if (!branched_from.empty()) {
        arguments.replace(
            0, 1 + path_word(inputs.scenario).size(),
            fmt::format(" --from {} --at-tick {}", path_word(branched_from), history.earlier.back().until.n));
    }
    return fmt::format("npcsim run{} --seed {}", arguments, history.present.content->run.seed);
}

/// The key of the boss if weaker NPCs died beside it, and otherwise null.
Value boss_among_adds(const Content& content, const Value& metrics) {
    const Role* boss = boss_of(content);
    if (boss == nullptr) return {};
    const std::string& key = boss->definition->key;
    const bool is_mixed =
        metrics["damage_dealt." + key].integer() > 0 && metrics["kills"].integer() > metrics["kills." + key].integer();
    return is_mixed ? Value(key) : Value();
}

/// The whole world's metrics, and those that the page's tables show for each NPC type, player group and item.
Value metrics_to_show(const Value& metrics) {
    constexpr auto in_tables =
        words("kills", "player_deaths", "time_to_kill_ms", "damage_dealt", "damage_taken", "leashes", "npc_deaths",
              "damage_between_npcs", "healing", "exp", "drops", "pickups", "spawns");
    Value shown;
    for (const auto& [name, value] : metrics.object()) {
        const std::string stem = name.substr(0, name.find('.'));
        if (stem == name || std::find(in_tables.begin(), in_tables.end(), stem) != in_tables.end())
            shown.add(name, value);
    }
    return shown;
}

} // namespace

Value run_page_data(const Inputs& inputs, const std::string& branched_from, const History& history,
                    const RunSummary& result, const Timeline& timeline, const std::vector<std::string>& messages) {
    const Content& content = *history.present.content;
    const std::vector<std::string> scenes = eventful_scenes(content, {&timeline, 1});
    const std::string command = command_of_run(inputs, branched_from, history);
    const Value about = about_scenario(content, inputs, messages);
    Value::List expectations;
    for (const Verdict& verdict : judge(history.present.expectations, result.metrics))
        expectations.emplace_back(verdict_tree(verdict, ""));
    Value::List caveats;
    if (const auto warning = ops::placeholder_warning(result.metrics)) caveats.emplace_back(*warning);
    const Value variant =
        Value::Object{{"name", "this run"},
                      {"states", state_times_of(result.metrics.object(), about["labels"])},
                      {"histograms", Value::Object{}},
                      {"timeline", timeline.to_tree(scenes).add("terrains", terrains_of(content, scenes))}};
    const Value changed = Value::Object{{"name", "this run"},
                                        {"against", branched_from.empty() ? "the scenario" : "the recording"},
                                        {"rows", about["changed"]}};
    const Value watch =
        Value::Object{{"label", "This run"}, {"seed", fmt::to_string(content.run.seed)}, {"command", command}};
    return Value::Object{
        {"kind", "run"},
        {"title", content.run.name},
        {"scope", fmt::format("{} · seed {} · {} · hash {}", counted(std::ssize(content.scenes), "scene"),
                              content.run.seed, counted(result.ticks.n, "tick"), format_hash(result.hash))},
        {"answers", Value::List{answer_of_run(result)}},
        {"expectations", expectations},
        {"metrics", metrics_to_show(result.metrics)},
        {"boss", boss_among_adds(content, result.metrics)},
        {"meter", result.meter["meter"]},
        {"meter_totals", result.meter["meter_totals"]},
        {"caveats", caveats},
        {"warnings", about["warnings"]},
        {"labels", about["labels"]},
        {"variants", Value::List{variant}},
        {"timeline_runs", 1},
        {"settings", Value::List{changed}},
        {"command", command},
        {"watch", Value::List{watch}}};
}

} // namespace npcsim
