#pragma once

// Finds what sets lost runs apart from the wins.
//
// A lost run's totals differ from a win's in everything, since it is shorter and its players die. So each lost run is
// taken at its last checkpoint before the first death, and compared with the wins at that same checkpoint.

#include "metrics/run_story.hpp"
#include "study/results.hpp"

#include <span>

namespace npcsim {

/// Lost runs that share a checkpoint.
struct LossCell {
    DetailKey key;
    std::int64_t checkpoint = 0; // from 1; 0 for a death before the first one
    std::int64_t runs = 0;
};

std::int64_t runs_in(std::span<const LossCell> cells);
/// A checkpoint's number as a part of a key, which sorts as the number does.
std::string checkpoint_text(std::size_t number);

/// Adds how a run that was won, or that ran out of time, stood at each checkpoint.
void add_run_not_lost(Details& sums, const RunStory& story);
/// Adds how a run of a cell stood at the cell's checkpoint.
void add_standing_of_cell(Details& sums, DetailKey cell, const Figures& standing);

class DifferencesFromWins {
public:
    /// The wins are the `wins` runs that have this outcome. `questions` is how often `of` will be asked, at most. The
    /// chance that any answer has a difference which is only luck is about 5%.
    DifferencesFromWins(const Details& details, Outcome outcome, std::int64_t wins, std::int64_t questions)
        : details_(details), outcome_(outcome), wins_(wins), questions_(questions) {}

    /// The few clearest differences, as `{who, pet, skill, figure, lost, won, text}`.
    [[nodiscard]] Value::List of(std::span<const LossCell> cells) const;

private:
    using Sums = std::map<DetailKey, Moments>;

    [[nodiscard]] const Sums& wins_at(std::int64_t checkpoint) const;

    const Details& details_;
    Outcome outcome_;
    std::int64_t wins_;
    std::int64_t questions_;
    mutable std::map<std::int64_t, Sums> wins_by_checkpoint_;
};

} // namespace npcsim
