#include "study/stats/differences_from_wins.hpp"

#include "formats/output/wording.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace npcsim {
namespace {

constexpr std::int64_t fewest_runs_compared = 5;
constexpr std::size_t max_differences = 3;
constexpr const char* standing_sums = "standing";

/// The key of the runs of one outcome at a checkpoint, or of those that ended just before it.
DetailKey key_at(Outcome outcome, std::size_t checkpoint, bool has_ended) {
    return {has_ended ? "ended before" : "going on at", std::string(word(outcome)), checkpoint_text(checkpoint)};
}

/// Leaves out the figures that only repeat others.
Figures worth_comparing(const Figures& standing) {
    static const std::set<std::string_view> of_skills{"uses",       "damage",      "healing", "absorbs", "outcomes",
                                                      "interrupts", "interrupted", "fizzles", "kills"};
    static const std::set<std::string_view> of_totals{"damage", "healing", "left", hp_percent_figure};
    Figures kept;
    for (const auto& [key, value] : standing) {
        if ((key[meter_key::skill].empty() ? of_totals : of_skills).contains(key[meter_key::figure]))
            kept.emplace_hint(kept.end(), key, value);
    }
    return kept;
}

/// One figure of some lost runs, each less the wins' mean at the run's checkpoint.
struct Gap {
    double lost = 0; // these are sums over the lost runs
    double won = 0;
    double squares = 0;
    double variance_of_wins = 0;
    double deviation_of_wins = 0;

    void add(Moments own, Moments wins, const MetricInfo& info) {
        const auto runs = static_cast<double>(own.count);
        const double gap = *mean_of(own, info) - *mean_of(wins, info);
        lost += runs * *mean_of(own, info);
        won += runs * *mean_of(wins, info);
        squares += (runs - 1) * variance_of(own, info).value_or(0) + runs * gap * gap;
        variance_of_wins += runs * *variance_of(wins, info);
        deviation_of_wins += runs * std::sqrt(*variance_of(wins, info));
    }

    /// The mean gap in standard errors. A few lost runs may agree by luck, so they count as varying no less than wins.
    [[nodiscard]] double clarity(double runs, double wins) const {
        const double gap = (lost - won) / runs;
        if (std::abs(gap) <= 1e-9 * std::abs(lost / runs)) return 0;
        const double variance = std::max((squares - runs * gap * gap) / (runs - 1), variance_of_wins / runs);
        const double error = std::sqrt(variance / runs + deviation_of_wins * deviation_of_wins / (runs * runs * wins));
        return error > 0 ? std::abs(gap) / error : std::numeric_limits<double>::infinity();
    }
};

std::string subject_text(const DetailKey& key) {
    const std::string& figure = key[meter_key::figure];
    const std::string& part = key[meter_key::part];
    const std::string& skill = key[meter_key::skill];
    const std::string doer = key[meter_key::who] + (key[meter_key::pet].empty() ? "" : "'s pet " + key[meter_key::pet]);
    if (figure == hp_percent_figure) return doer + ", HP left in percent";
    if (figure == "left") return fmt::format("{}, {} left", doer, part);
    if (skill.empty()) return fmt::format("{}, all {}", doer, figure);
    if (figure == meter_key::outcomes) return fmt::format("{}, {}, times the outcome was {}", doer, skill, part);
    return fmt::format("{}, {}, {}{}", doer, skill, figure == "interrupted" ? "times " : "", figure);
}

Value difference_tree(const DetailKey& key, double lost, double won, Outcome others) {
    const auto or_none = [&](std::size_t i) { return key[i].empty() ? Value() : Value(key[i]); };
    const std::string& part = key[meter_key::part];
    return Value::Object{{"who", key[meter_key::who]},
                         {"pet", or_none(meter_key::pet)},
                         {"skill", or_none(meter_key::skill)},
                         {"figure", key[meter_key::figure] + (part.empty() ? "" : '.' + part)},
                         {"lost", lost},
                         {"won", won},
                         {"text", fmt::format("{}: {} against {} in the {}", subject_text(key), number_text(lost),
                                              number_text(won), others == Outcome::win ? "wins" : "other runs")}};
}

} // namespace

std::int64_t runs_in(std::span<const LossCell> cells) {
    std::int64_t runs = 0;
    for (const LossCell& cell : cells) runs += cell.runs;
    return runs;
}

std::string checkpoint_text(std::size_t number) { return fmt::format("{:03}", number); }

void add_run_not_lost(Details& sums, const RunStory& story) {
    for (std::size_t i = 0; i < story.checkpoints.size(); ++i)
        sums.add_under(key_at(story.outcome, i + 1, false), worth_comparing(story.checkpoints[i]));
    sums.add_under(key_at(story.outcome, story.checkpoints.size() + 1, true), worth_comparing(story.at_end));
}

void add_standing_of_cell(Details& sums, DetailKey cell, const Figures& standing) {
    cell.emplace_back(standing_sums);
    sums.add_under(cell, worth_comparing(standing));
}

// A win that has ended by the checkpoint counts as it stood at its end.
const DifferencesFromWins::Sums& DifferencesFromWins::wins_at(std::int64_t checkpoint) const {
    const auto [entry, is_new] = wins_by_checkpoint_.try_emplace(checkpoint);
    Sums& sums = entry->second;
    if (!is_new) return sums;
    const auto merge = [&](const DetailKey& key, const Moments& moments) { sums[key].merge(moments); };
    const auto last = static_cast<std::size_t>(checkpoint);
    details_.each_under(key_at(outcome_, last, false), merge);
    for (std::size_t earlier = 1; earlier <= last; ++earlier)
        details_.each_under(key_at(outcome_, earlier, true), merge);
    return sums;
}

Value::List DifferencesFromWins::of(std::span<const LossCell> cells) const {
    std::map<DetailKey, Gap> gaps;
    std::int64_t runs = 0;
    for (const LossCell& cell : cells) {
        if (cell.checkpoint == 0 || wins_ < fewest_runs_compared) continue;
        runs += cell.runs;
        std::map<DetailKey, std::pair<Moments, Moments>> sides;
        DetailKey prefix = cell.key;
        prefix.emplace_back(standing_sums);
        details_.each_under(prefix, [&](const DetailKey& key, const Moments& sum) { sides[key].first = sum; });
        for (const auto& [key, sum] : wins_at(cell.checkpoint)) sides[key].second = sum;
        for (auto& [key, both] : sides) {
            if (key.size() != meter_key::size) continue;
            both.first.count = cell.runs;
            both.second.count = wins_;
            const bool is_scaled = key[meter_key::figure] == hp_percent_figure;
            gaps[key].add(both.first, both.second, {"", is_scaled ? MetricKind::ratio : MetricKind::count});
        }
    }
    if (runs < fewest_runs_compared || gaps.empty()) return {};

    const auto count = static_cast<double>(runs);
    const double needed = t_quantile(static_cast<double>(std::min(runs, wins_) - 1),
                                     default_risk / static_cast<double>(std::ssize(gaps) * questions_));
    std::vector<std::pair<double, const DetailKey*>> clear;
    for (const auto& [key, gap] : gaps) {
        if (const double clarity = gap.clarity(count, static_cast<double>(wins_)); clarity > needed)
            clear.emplace_back(clarity, &key);
    }
    std::ranges::stable_sort(clear, [](const auto& a, const auto& b) { return a.first > b.first; });
    Value::List differences;
    std::set<DetailKey> rows_told;
    for (const auto& [clarity, key] : clear) {
        if (differences.size() < max_differences &&
            rows_told.insert({key->begin(), key->begin() + meter_key::figure}).second)
            differences.push_back(difference_tree(*key, gaps[*key].lost / count, gaps[*key].won / count, outcome_));
    }
    return differences;
}

} // namespace npcsim
