#include "ops/reports/diff_report.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "replay/explain/decision_reasons.hpp"
#include "replay/explain/event_view.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

using Sides = std::array<std::string, 2>;
constexpr std::size_t max_diff_rows = 12;

/// A titled table of the first few `items`, with a row for each.
std::string section(const std::string& title, TextTable table, const auto& items, auto&& row_of) {
    if (items.empty()) return "";
    for (std::size_t i = 0; i < std::min(items.size(), max_diff_rows); ++i) table.add(row_of(items[i]));
    const std::string rest = items.size() > max_diff_rows
                                 ? fmt::format("  and {} more; --json has them all\n",
                                               grouped(std::ssize(items) - std::int64_t{max_diff_rows}))
                                 : "";
    return (title.empty() ? "" : '\n' + title + '\n') + table.text("  ") + rest;
}

/// A script is shown by its first line that differs.
std::array<std::string, 2> setting_texts(const SettingDifference& setting) {
    std::array texts{cell_text(setting.a), cell_text(setting.b)};
    if (texts[0].find('\n') == std::string::npos && texts[1].find('\n') == std::string::npos) return texts;
    const auto shared = static_cast<std::size_t>(
        std::mismatch(texts[0].begin(), texts[0].end(), texts[1].begin(), texts[1].end()).first - texts[0].begin());
    const std::size_t start = shared == 0 ? 0 : texts[0].rfind('\n', shared - 1) + 1;
    const auto line = std::count(texts[0].begin(), texts[0].begin() + static_cast<std::ptrdiff_t>(start), '\n') + 1;
    for (std::string& text : texts)
        text = fmt::format("line {}: {}", line,
                           trimmed(std::string_view(text).substr(start, text.find('\n', start) - start)));
    return texts;
}

std::string settings_section(const RunDiff& diff, const Sides& sides) {
    std::vector<SettingDifference> settings = diff.settings;
    const auto was_read = [&](const SettingDifference& one) { return diff.settings_read.contains(one.key); };
    std::stable_partition(settings.begin(), settings.end(), was_read);
    if (settings.empty() && !diff.same() && !diff.only_length_differs)
        return "\nThe settings are the same, so the cause is in the code.\n";
    return section(diff.same() ? "These settings differ, but never changed the state:" : "Settings that differ:",
                   TextTable({"Setting", sides[0], sides[1], ""}), settings,
                   [&](const SettingDifference& one) -> std::vector<std::string> {
                       const auto [a, b] = setting_texts(one);
                       return {one.key, a, b, was_read(one) && !diff.only_length_differs ? "read in that tick" : ""};
                   });
}

std::string trace_section(const RunDiff& diff, const Sides& sides) {
    if (diff.fields.empty()) return "";
    TextTable table({"", ""});
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const ActorTrace& actor_trace = diff.actor_traces[side];
        std::string label = sides[side] + ':';
        const auto say = [&](const std::string& line) { table.add({std::exchange(label, ""), line}); };
        if (actor_trace.events.empty()) say("no event");
        for (std::size_t i = 0; i < std::min(actor_trace.events.size(), max_diff_rows); ++i) {
            const Value& event = actor_trace.events[i];
            say(event_text(event, diff.traced_actor) +
                (event["reason"].is_null() ? "" : " (" + event["reason"].text() + ')'));
        }
        if (actor_trace.events.size() > max_diff_rows)
            say(fmt::format("and {} more events", actor_trace.events.size() - max_diff_rows));
        const std::vector<std::string> lines =
            lines_of(actor_trace.facts, {Fact::Kind::passed_over, Fact::Kind::choice, Fact::Kind::formula});
        std::for_each_n(lines.begin(), std::min(lines.size(), max_diff_rows), say);
        if (const std::string numbers = facts_text(actor_trace.facts, Fact::Kind::number); !numbers.empty())
            say("numbers: " + numbers);
        if (const std::string dice = facts_text(actor_trace.facts, Fact::Kind::die); !dice.empty())
            say("dice: " + dice);
        if (!actor_trace.is_reproduced) say("dice: not known, since this build does not reproduce that tick");
    }
    const std::string rows = table.text("  ");
    return fmt::format("\n{} in that tick:{}",
                       diff.traced_actor == ActorId::none ? "The scene"
                                                          : fmt::format("Actor {}", number_of(diff.traced_actor)),
                       rows.substr(rows.find('\n')));
}

Value trace_tree(const ActorTrace& side) {
    return Value::Object{{"events", side.events},
                         {"reproduced", side.is_reproduced},
                         {"dice", facts_tree(side.facts, Fact::Kind::die)},
                         {"numbers", facts_tree(side.facts, Fact::Kind::number)},
                         {"formulas", formulas_tree(side.facts)}};
}

Value list_of(const auto& items, auto&& tree_of) {
    Value::List list;
    for (const auto& item : items) list.emplace_back(tree_of(item));
    return list;
}

} // namespace

std::string diff_text(const RunDiff& diff, const Sides& sides, std::int64_t tick_ms) {
    using Cells = std::vector<std::string>;
    std::string text = diff.limitation.empty() ? "" : "  " + diff.limitation + '\n';
    text += section(
        "", TextTable({"Scene", "Actor", "Field", sides[0], sides[1]}), diff.fields, [](const FieldDifference& one) {
            return Cells{one.scene, cell_text(id_value(one.id)), one.field, cell_text(one.a), cell_text(one.b)};
        });
    text += settings_section(diff, sides) + trace_section(diff, sides);
    text +=
        section("How it spreads:", TextTable({"After", "Actors that differ>", "Of>", "Fields>"}), diff.spread,
                [&](const Drift& one) {
                    return Cells{tick_text(one.tick, tick_ms), grouped(static_cast<std::int64_t>(one.differing_actors)),
                                 grouped(static_cast<std::int64_t>(one.actors)),
                                 grouped(static_cast<std::int64_t>(one.differing_fields))};
                });
    return text + section("Final metrics that differ:", TextTable({"Metric", sides[0] + '>', sides[1] + '>'}),
                          diff.metrics, [](const SettingDifference& one) {
                              return Cells{one.key, number_text(one.a), number_text(one.b)};
                          });
}

void add_diff_members(Value& tree, const RunDiff& diff) {
    tree.add("same", diff.same()).add("tick", diff.same() ? Value() : Value(diff.tick.n));
    tree.add("differences", list_of(diff.fields, [](const FieldDifference& one) {
                 return Value::Object{
                     {"scene", one.scene}, {"id", id_value(one.id)}, {"field", one.field}, {"a", one.a}, {"b", one.b}};
             }));
    tree.add("settings", list_of(diff.settings, [&](const SettingDifference& one) {
                 return Value::Object{
                     {"key", one.key}, {"a", one.a}, {"b", one.b}, {"read", diff.settings_read.contains(one.key)}};
             }));
    if (diff.same()) return;
    if (!diff.limitation.empty()) tree.add("limitation", diff.limitation);
    if (!diff.fields.empty())
        tree.add("cause", Value::Object{{"id", id_value(diff.traced_actor)},
                                        {"a", trace_tree(diff.actor_traces[0])},
                                        {"b", trace_tree(diff.actor_traces[1])}});
    tree.add("spread", list_of(diff.spread, [](const Drift& one) {
                 return Value::Object{{"tick", one.tick.n},
                                      {"actors", one.actors},
                                      {"differing_actors", one.differing_actors},
                                      {"differing_fields", one.differing_fields}};
             }));
    tree.add("metrics", list_of(diff.metrics, [](const SettingDifference& one) {
                 return Value::Object{{"metric", one.key}, {"a", one.a}, {"b", one.b}};
             }));
}

std::string cut_notice(const Recording& recording) {
    return fmt::format("{}: the recording is cut after tick {}", recording.path().string(), recording.last_tick().n);
}

std::string facts_text(const std::vector<Fact>& facts, Fact::Kind kind) {
    constexpr std::size_t max_facts = 24;
    std::vector<std::string> texts;
    for (const Fact& fact : facts) {
        const std::string text = fmt::format("{} {}", fact.name, fact.value);
        if (fact.kind != kind ||
            (kind != Fact::Kind::die && std::find(texts.begin(), texts.end(), text) != texts.end()))
            continue;
        texts.push_back(texts.size() < max_facts ? text : "...");
        if (texts.size() > max_facts) break;
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

Value facts_tree(const std::vector<Fact>& facts, Fact::Kind kind) {
    Value::List list;
    for (const Fact& fact : facts) {
        if (fact.kind == kind) list.emplace_back(Value::Object{{"name", fact.name}, {"value", fact.value}});
    }
    return list;
}

Value formulas_tree(const std::vector<Fact>& facts) {
    const std::vector<std::string> lines = lines_of(facts, {Fact::Kind::formula});
    return Value::List(lines.begin(), lines.end());
}

} // namespace npcsim
