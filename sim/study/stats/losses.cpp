#include "study/stats/losses.hpp"

#include "formats/output/wording.hpp"
#include "settings/numbers.hpp"
#include "study/report.hpp"
#include "study/stats/differences_from_wins.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

// A cell holds the runs that ended alike, and whose first death came between the same two checkpoints. Its key is
// {"lose" or "timeout", victim, killer, skill, checkpoints before the death}, and the keys of its sums go on from
// there.
constexpr std::size_t cell_key_size = 5;
constexpr const char* time_sample = "time";
constexpr const char* boss_hp_sample = "boss hp";
constexpr const char* recap_sums = "recap";
/// Begins the key {victim, killer, skill} that counts the wins with this first death.
constexpr const char* wins_after_death = "won after";

DetailKey with_part(DetailKey key, const char* part) {
    key.emplace_back(part);
    return key;
}

/// Lost runs with the same first death, at about the same time.
class LossGroup {
public:
    LossGroup(const Results& results, std::vector<LossCell> cells)
        : results_(results), details_(results.variants[0].details), cells_(std::move(cells)) {}

    [[nodiscard]] std::int64_t runs() const { return runs_in(cells_); }

    [[nodiscard]] Value tree(std::int64_t all_runs, const DifferencesFromWins* differences) const {
        const auto or_none = [&](std::size_t i) { return key()[i].empty() ? Value() : Value(key()[i]); };
        const Sample times = merged(time_sample);
        Value tree = Value::Object{{"who", or_none(1)}, {"killer", or_none(2)}, {"skill", or_none(3)}};
        tree.add("text", text(times)).add("runs", runs());
        const Moments share{all_runs, runs(), 0, runs()};
        const MetricInfo chance{"", MetricKind::chance};
        tree.add("share", or_null(mean_of(share, chance)));
        add_interval(tree, "low", "high", interval_of(share, chance));
        tree.add("time_ms", spread_tree(times, {}))
            .add("boss_hp_percent", spread_tree(merged(boss_hp_sample), {"", MetricKind::ratio}));
        add_recap(tree);
        tree.add("wins_with_this_death",
                 static_cast<std::int64_t>(details_.over({wins_after_death, key()[1], key()[2], key()[3]}, 0).sum));
        tree.add("apart", differences != nullptr ? differences->of(cells_) : Value::List());
        const std::int64_t seed = times.percentile(50).seed;
        tree.add("seed", seed)
            .add("command", fmt::format("{} --seed {} --record loss.npcr", results_.variants[0].command, seed));
        return tree;
    }

private:
    [[nodiscard]] const DetailKey& key() const { return cells_.front().key; }

    [[nodiscard]] Sample merged(const char* name) const {
        Sample all;
        for (const LossCell& cell : cells_) {
            if (const auto found = details_.samples.find(with_part(cell.key, name)); found != details_.samples.end())
                all.merge(found->second);
        }
        return all;
    }

    static Value spread_tree(const Sample& sample, const MetricInfo& info) {
        if (sample.moments.count == 0) return {};
        Value tree = Value::Object{{"mean", or_null(mean_of(sample.moments, info))}};
        for (const auto& [name, percent] : {std::pair{"p5", 5}, {"p50", 50}, {"p95", 95}})
            tree.add(name, value_of(sample.percentile(percent).value, info));
        return tree;
    }

    [[nodiscard]] std::string text(const Sample& times) const {
        const std::string when = "at about " + clock_text(times.percentile(50).value);
        if (key()[0] == word(Outcome::timeout)) return "time runs out at " + clock_text(times.percentile(50).value);
        if (key()[1].empty()) return fmt::format("the run is lost {} with no player dead", when);
        if (key()[2].empty()) return fmt::format("{} dies first, with no killer, {}", key()[1], when);
        return fmt::format("{} dies first, to {} of {}, {}", key()[1], key()[3], key()[2], when);
    }

    void add_recap(Value& tree) const {
        std::map<DetailKey, double> means;
        for (const LossCell& cell : cells_) {
            details_.each_under(with_part(cell.key, recap_sums), [&](const DetailKey& rest, const Moments& sum) {
                means[rest] += static_cast<double>(sum.sum);
            });
        }
        Value::List damage;
        Value::List statuses;
        for (auto& [rest, mean] : means) {
            mean /= static_cast<double>(runs());
            if (rest.size() == 3)
                damage.emplace_back(Value::Object{{"who", rest[1]}, {"skill", rest[2]}, {"damage", mean}});
            if (rest.size() == 2)
                statuses.emplace_back(Value::Object{{"on", rest[0]}, {"status", rest[1]}, {"share", mean}});
        }
        std::ranges::stable_sort(damage, std::greater(), [](const Value& one) { return one["damage"].number(); });
        std::ranges::stable_sort(statuses, std::greater(), [](const Value& one) { return one["share"].number(); });
        tree.add("last_seconds", std::move(damage))
            .add("healing_received", means[{"healing"}])
            .add("statuses", std::move(statuses));
    }

    const Results& results_;
    const Details& details_;
    std::vector<LossCell> cells_;
};

std::vector<LossCell> cells_of(const Details& details, Outcome outcome) {
    std::vector<LossCell> cells;
    for (const auto& [key, sample] : details.samples) {
        if (key.size() != cell_key_size + 1 || key.front() != word(outcome) || key.back() != time_sample) continue;
        cells.push_back({{key.begin(), key.end() - 1},
                         std::clamp<std::int64_t>(parse_integer(key[cell_key_size - 1]).value_or(0), 0, 999),
                         sample.moments.count});
    }
    return cells;
}

/// Joins the cells that have the same death. A stretch of time in which no run had that death parts two groups, if each
/// then has a fair share of the runs: a tank that dies to the enrage is not one that dies in the first minute.
std::vector<LossGroup> groups_of(const Results& results, const std::vector<LossCell>& cells) {
    std::vector<LossGroup> groups;
    for (auto first = cells.begin(); first != cells.end();) {
        const auto end = std::find_if(first, cells.end(), [&](const LossCell& cell) {
            return !std::equal(cell.key.begin(), cell.key.end() - 1, first->key.begin());
        });
        const std::int64_t fewest = std::max<std::int64_t>(3, runs_in({first, end}) / 10);
        for (auto cell = first + 1; cell != end; ++cell) {
            if (cell->checkpoint == (cell - 1)->checkpoint + 1 || runs_in({first, cell}) < fewest ||
                runs_in({cell, end}) < fewest)
                continue;
            groups.emplace_back(results, std::vector(first, cell));
            first = cell;
        }
        groups.emplace_back(results, std::vector(first, end));
        first = end;
    }
    return groups;
}

} // namespace

void add_story(Details& sums, const RunStory& story, std::int64_t seed) {
    if (story.outcome != Outcome::lose) add_run_not_lost(sums, story);
    if (const std::optional<RunStory::Death>& first = story.first_death; first && story.outcome == Outcome::win)
        sums.sums[{wins_after_death, first->who, first->killer, first->skill}].add(1);
    if (story.outcome == Outcome::win) return;
    const RunStory::Death no_death{.time_ms = story.end_ms};
    const bool has_death = story.outcome == Outcome::lose && story.first_death;
    const RunStory::Death& death = has_death ? *story.first_death : no_death;
    const std::size_t checkpoint = has_death ? story.checkpoints_before_death : story.checkpoints.size();
    const DetailKey cell{std::string(word(story.outcome)), death.who, death.killer, death.skill,
                         checkpoint_text(checkpoint)};
    sums.samples[with_part(cell, time_sample)].add(death.time_ms, seed);
    if (story.boss_hp) sums.samples[with_part(cell, boss_hp_sample)].add(*story.boss_hp, seed);
    sums.add_under(with_part(cell, recap_sums), death.recap);
    if (checkpoint > 0) add_standing_of_cell(sums, cell, story.checkpoints[checkpoint - 1]);
}

Value losses_of(const Results& results) {
    const Details& details = results.variants[0].details;
    const std::vector<LossCell> cells = cells_of(details, Outcome::lose);
    const LossGroup timeouts(results, cells_of(details, Outcome::timeout));
    const std::int64_t lost = runs_in(cells);
    const std::int64_t won = results.done.size() - lost - timeouts.runs();
    const std::vector<LossGroup> groups = groups_of(results, cells);
    // Where no run is won, those that last to the end stand in for the wins.
    const DifferencesFromWins differences(details, won > 0 ? Outcome::win : Outcome::timeout,
                                          won > 0 ? won : timeouts.runs(), std::ssize(groups) + 2);
    Value::List trees;
    for (const LossGroup& group : groups) trees.push_back(group.tree(lost, &differences));
    std::ranges::stable_sort(trees, std::greater(), [](const Value& group) { return group["runs"].integer(); });

    Value tree = Value::Object{{"runs", results.done.size()},
                               {"lost", lost},
                               {"won", won},
                               {"lost_means", results.questions.death_is_loss ? "death" : "outcome"},
                               {"boss", results.boss.empty() ? Value() : Value(results.boss)}};
    std::int64_t wins_with_a_death = 0;
    details.each_under({wins_after_death},
                       [&](const DetailKey&, const Moments& wins) { wins_with_a_death += wins.count; });
    tree.add("wins_with_a_death", wins_with_a_death);
    tree.add("apart", differences.of(cells)).add("groups", std::move(trees));
    tree.add("timeouts",
             timeouts.runs() == 0 ? Value() : timeouts.tree(results.done.size(), won > 0 ? &differences : nullptr));
    return tree;
}

} // namespace npcsim
