#include "ops/reports/answers.hpp"

#include "formats/output/wording.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <span>

namespace npcsim {
namespace {

constexpr std::size_t max_metric_rows = 20;

std::string mixed_types_note(const Value& report) {
    if (report["boss"].is_null() || !is_time_to_kill_of_all(report["metric"].text())) return "";
    return fmt::format(" That mixes the boss with weaker NPCs: for the boss alone, see {}.{}.", report["metric"].text(),
                       report["boss"].text());
}

std::string answer_of_tuning(const Value& tuning, const std::string& metric, std::int64_t runs) {
    const std::string& name = tuning["name"].text();
    if (std::ranges::all_of(tuning["metrics"].object(),
                            [](const Value::Member& one) { return one.value["verdict"] == Value("same"); }))
        return fmt::format("{} changes nothing in {}.", name, counted(runs, "run"));
    const Value& one = tuning["metrics"][metric];
    if (one["delta"].is_null())
        return fmt::format("With {}, no pair of runs has a value for {} on both sides.", name, metric);
    const std::string note =
        one["pairs"].integer() == runs
            ? ""
            : fmt::format(
                  " Only {} of {} have a value on both sides: {} runs have none with the change, and {} without.",
                  grouped(one["pairs"].integer()), counted(runs, "pair"), grouped(one["missing"].integer()),
                  grouped(one["baseline_missing"].integer()));
    const std::string& verdict = one["verdict"].text();
    if (verdict == "same") return fmt::format("With {}, {} stays {}.{}", name, metric, number_text(one["mean"]), note);
    // The two means are then of different seeds, so their gap is not the difference that was judged.
    if (!note.empty())
        return fmt::format("With {}, {} is {}: it differs by {} where both sides have a value.{}", name, metric,
                           verdict == "unclear" ? "not clearly different" : verdict, signed_text(one["delta"]), note);
    const std::string change = one["change"].is_null() ? signed_text(one["delta"]) : change_text(one["change"]);
    return fmt::format("With {}, {} is {}: {} against {} ({}).", name, metric,
                       verdict == "unclear" ? "not clearly different" : verdict, number_text(one["mean"]),
                       number_text(one["baseline"]), change);
}

std::string answer_of_batch(const Value& report, const std::string& metric) {
    const Value& one = report["metrics"][metric];
    const std::string interval = one["low"].is_null() ? "" : fmt::format(" (95% interval {})", interval_text(one));
    const std::string note =
        one["missing"].integer() == 0
            ? ""
            : fmt::format(" That is the mean of {}: it has no value in the other {}.",
                          counted(one["runs"].integer(), "run"), grouped(one["missing"].integer()));
    return fmt::format("{} is {} on average{}.{}", metric, number_text(one["mean"]), interval, note);
}

std::string answer_of_sweep(const Value& report, const std::string& metric) {
    const Value& top = report["sensitivity"][metric].list().front();
    const std::string gaps = gaps_text(top);
    if (top["means"].list().size() == 1 && !top["values_left_out"].list().empty())
        return fmt::format("Too few points have a value for {} to tell what moves it.", metric);
    return fmt::format("{} moves {}{} from {} (at {}) to {} (at {}).{}", top["key"].text(), metric,
                       swept_keys(report).size() > 1 ? " most:" : "", number_text(top["lowest"]),
                       cell_text(top["lowest_at"]), number_text(top["highest"]), cell_text(top["highest_at"]),
                       gaps.empty() ? "" : fmt::format(" That {}.", gaps));
}

std::vector<std::string> answers_of_weights(const Value& report, const std::string& metric) {
    const Value::List& rows = report["weights"].list();
    const auto name_of_change = [](const Value& row) { return row["key"].text() + row["change"].text(); };
    std::vector<std::string> answers{
        answer_of_tuning(report["tunings"].list().front(), metric, report["runs"].integer())};
    if (rows.size() > 1 && rows[1]["worth_low"].is_null() && !rows[1]["delta"].is_null()) {
        answers.push_back(fmt::format("The effect of {} may be 0, so it is no measure for the others. Put a change "
                                      "with a clear effect first, or add --runs.",
                                      name_of_change(rows[0])));
        return answers;
    }
    for (const Value& row : std::span(rows).subspan(1)) {
        if (row["worth_low"].is_null()) continue;
        const std::int64_t missing = row["missing"].integer();
        answers.push_back(
            fmt::format("{} is worth {} times that (95% interval {} to {}){}.", name_of_change(row),
                        number_text(row["worth"]), number_text(row["worth_low"]), number_text(row["worth_high"]),
                        missing == 0 ? "" : fmt::format(", leaving out {} with no value", counted(missing, "pair"))));
    }
    return answers;
}

/// The answer of a sweep whose points all agree, exactly or within their intervals. Empty for any other sweep.
std::string answer_of_flat_sweep(const Value& report, const std::string& metric) {
    std::set<double> means;
    std::set<double> lows;
    std::set<double> highs;
    for (const Value& point : report["points"].list()) {
        const Value& one = point["metrics"][metric];
        if (one.is_null() || one["mean"].is_null() || one["missing"].integer() > 0) return "";
        means.insert(one["mean"].number());
        lows.insert(one[one["low"].is_null() ? "mean" : "low"].number());
        highs.insert(one[one["high"].is_null() ? "mean" : "high"].number());
    }
    if (means.size() == 1)
        return fmt::format("No value tried moves {}: it stays {}.", metric, number_text(*means.begin()));
    if (means.empty() || *lows.rbegin() > *highs.begin()) return "";
    return fmt::format("No value tried clearly moves {}: it stays from {} to {}, and all the intervals overlap.",
                       metric, number_text(*means.begin()), number_text(*means.rbegin()));
}

} // namespace

std::string answer_of_losses(const Value& losses) {
    const std::string runs = counted(losses["runs"].integer(), "run");
    const std::int64_t lost = losses["lost"].integer();
    const bool by_death = losses["lost_means"] == Value("death");
    const std::string counts = by_death ? " No trigger loses the run, so a player's death counts as a loss." : "";
    const Value& timeouts = losses["timeouts"];
    const std::string others =
        timeouts.is_null() ? "" : fmt::format(", and {} ran to the time limit", grouped(timeouts["runs"].integer()));
    if (lost == 0) return fmt::format("None of {} is lost{}.{}", runs, others, counts);
    const Value& commonest = losses["groups"].list().front();
    return fmt::format("{} of {} {} lost{}. In {} of the losses, {}.{}", grouped(lost), runs, lost == 1 ? "is" : "are",
                       others, grouped(commonest["runs"].integer()), commonest["text"].text(), counts);
}

std::string last_seconds_text(const Value& group) {
    constexpr std::size_t max_sources = 4;
    const Value::List& sources = group["last_seconds"].list();
    if (sources.empty()) return "";
    std::vector<std::string> parts;
    for (const Value& one : std::span(sources).first(std::min(sources.size(), max_sources)))
        parts.push_back(
            fmt::format("{} from {} of {}", number_text(one["damage"]), one["skill"].text(), one["who"].text()));
    return fmt::format("takes {}{}; is healed by {}", fmt::join(parts, ", "),
                       sources.size() > max_sources ? " and more" : "", number_text(group["healing_received"]));
}

std::string statuses_text(const Value& group) {
    std::vector<std::string> parts;
    for (const Value& one : group["statuses"].list()) {
        if (one["share"].number() >= 0.5)
            parts.push_back(fmt::format("the {} is under {} in {:.0f}% of these runs", one["on"].text(),
                                        one["status"].text(), 100 * one["share"].number()));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string signed_text(const Value& number) {
    return (number.is_number() && number.number() > 0 ? "+" : "") + number_text(number);
}

std::string missing_text(std::int64_t missing) {
    return missing == 0 ? "" : fmt::format("no value in {}", counted(missing, "run"));
}

std::string change_text(const Value& change) {
    return change.is_null() ? "" : fmt::format("{:+.1f}%", 100 * change.number());
}

std::string interval_text(const Value& estimate) {
    return estimate["low"].is_null()
               ? "-"
               : fmt::format("{} to {}", number_text(estimate["low"]), number_text(estimate["high"]));
}

std::string stop_text(const Value& stop) {
    if (stop.is_null()) return "";
    const bool is_met = stop["met"].flag();
    if (stop["rule"] == Value("precision"))
        return is_met ? "It stopped at the precision asked for."
                      : "It reached the most runs before the precision asked for.";
    return is_met ? "It stopped with the verdict in." : "It reached the most runs without a verdict.";
}

std::vector<std::string> swept_keys(const Value& report) {
    std::vector<std::string> keys;
    std::set<std::string_view> seen;
    for (const Value& point : report["points"].list()) {
        for (const auto& [key, value] : point["values"].object()) {
            if (seen.insert(key).second) keys.push_back(key);
        }
    }
    return keys;
}

MemberIndex::MemberIndex(const Value& object) {
    for (const auto& [name, value] : object.object()) members_.emplace(name, &value);
}

const Value& MemberIndex::operator[](std::string_view name) const {
    static const Value none;
    const auto found = members_.find(name);
    return found != members_.end() ? *found->second : none;
}

KeyMetrics::KeyMetrics(const Results& results) : results_(results), has_boss_and_adds_(results.has_boss_and_adds()) {
    for (std::string& metric : results.leading_metrics()) leading_.insert(std::move(metric));
}

std::vector<const Value::Member*> KeyMetrics::of(const Value& metrics) const {
    std::vector<const Value::Member*> rows;
    std::set<std::string> changes_shown;
    constexpr int max_types_shown = 5;
    int types_shown = 0;
    const auto is_worth_a_row = [&](const Value::Member& metric) {
        const Value& one = metric.value;
        if (has_boss_and_adds_ && is_time_to_kill_of_all(metric.name)) return false;
        if (results_.kind == StudyKind::batch && has_boss_and_adds_ && metric.name.starts_with("time_to_kill_ms.npc."))
            return metric.name.substr(metric.name.find('.') + 1) == results_.boss ||
                   (!one["mean"].is_null() && ++types_shown <= max_types_shown);
        if (has_boss_and_adds_ && metric.name.starts_with("time_to_kill_") &&
            metric.name.find(".players.") != std::string::npos)
            return false;
        if (results_.kind == StudyKind::batch)
            return metric.name.find('.') == std::string::npos && !metric.name.starts_with("time_in_") &&
                   one["max"].is_number() && (one["max"].number() != 0 || one["min"].number() != 0);
        // Some metrics repeat another's relative change: that of a type which makes up the whole world, or a rate over
        // a fixed time. Only the first of them gets a row.
        return !(one["verdict"] == Value("same")) &&
               changes_shown
                   .insert(metric.name.substr(0, std::min(metric.name.find('.'), metric.name.find("_p"))) +
                           change_text(one["change"]))
                   .second;
    };
    for (const bool wants_chosen : {true, false}) {
        for (const Value::Member& metric : metrics.object()) {
            if (wants_chosen != leading_.contains(metric.name)) continue;
            const bool has_room = rows.size() < max_metric_rows || results_.kind == StudyKind::batch;
            if (is_worth_a_row(metric) ? has_room || wants_chosen : wants_chosen && !results_.chosen_metrics.empty())
                rows.push_back(&metric);
        }
    }
    return rows;
}

std::string gaps_text(const Value& ranked) {
    constexpr std::size_t max_values_named = 5;
    std::vector<std::string> parts;
    const std::int64_t left_out = ranked["left_out"].integer();
    if (left_out > 0)
        parts.push_back(fmt::format("rests on {} of {}, since others have no value",
                                    grouped(ranked["points"].integer()),
                                    counted(ranked["points"].integer() + left_out, "point")));
    const Value::List& values = ranked["values_left_out"].list();
    std::vector<std::string> names;
    for (const Value& value : std::span(values).first(std::min(values.size(), max_values_named)))
        names.push_back(cell_text(value));
    if (!names.empty())
        parts.push_back(
            fmt::format("omits {}{}", fmt::join(names, ", "), values.size() > names.size() ? " and more" : ""));
    if (const std::int64_t missing = ranked["missing"].integer(); missing > 0)
        parts.push_back(fmt::format("leaves out {} with no value", counted(missing, "run")));
    return fmt::to_string(fmt::join(parts, "; "));
}

bool is_time_to_kill_of_all(std::string_view metric) {
    return metric.starts_with("time_to_kill_") && metric.find('.') == std::string_view::npos;
}

std::vector<std::string> answers_of(const Value& report) {
    const std::string& metric = report["metric"].text();
    std::vector<std::string> answers;
    if (!report["weights"].is_null()) {
        answers = answers_of_weights(report, metric);
    } else if (report["kind"] == Value("compare")) {
        for (const Value& tuning : report["tunings"].list())
            answers.push_back(answer_of_tuning(tuning, metric, report["runs"].integer()));
    } else if (report["kind"] == Value("batch") && !report["metrics"][metric]["mean"].is_null()) {
        answers.push_back(answer_of_batch(report, metric));
    } else if (report["kind"] == Value("sweep") && !answer_of_flat_sweep(report, metric).empty()) {
        answers.push_back(answer_of_flat_sweep(report, metric));
    } else if (report["kind"] == Value("sweep") && !report["sensitivity"][metric].list().empty()) {
        answers.push_back(answer_of_sweep(report, metric));
    } else {
        answers.push_back(fmt::format("{} has no value in any run.", metric));
    }
    if (!answers.empty()) answers.back() += mixed_types_note(report);
    if (!report["losses"].is_null()) answers.push_back(answer_of_losses(report["losses"]));
    return answers;
}

} // namespace npcsim
