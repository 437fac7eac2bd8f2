#include "study/runner/tune.hpp"

#include <algorithm>
#include <map>

namespace npcsim {
namespace {

/// One binary search, and the confirmation of its answer. All values are run on the same seeds, so noise rarely changes
/// which of two values gives the higher result.
class Search {
public:
    /// The search uses `goal.run_limit` seeds from `seed_offset` on, and the confirmation uses those that follow.
    Search(const Axis::Span& span, const Goal& goal, std::int64_t seed_offset, const MeasureValue& measure)
        : span_(span), goal_(goal), seed_offset_(seed_offset), measure_(measure) {}

    /// Adds its probes to `result`, and replaces the outcome and the best value.
    void run(Tuned& result) {
        find_bracket();
        if (lower_) bisect();
        result.probes.insert(result.probes.end(), probes_.begin(), probes_.end());
        result.best = found_ ? found_ : nearest_probe();
        if (!result.best || !result.best->meets(goal_)) {
            result.outcome = reason_for_failure();
            return;
        }
        // The search picked this value for its result on the search's seeds, which flatters the value.
        result.best = measure_(result.best->place, seed_offset_ + goal_.run_limit, result.best->seeds.size());
        result.outcome = result.best->meets(goal_) ? Tuned::Outcome::confirmed : Tuned::Outcome::unconfirmed;
    }

private:
    [[nodiscard]] std::int64_t step() const { return std::max<std::int64_t>(span_.step, 1); }
    [[nodiscard]] std::int64_t round_to_step(std::int64_t place) const { return place - (place - span_.low) % step(); }
    [[nodiscard]] bool is_above_target(const Probe& one) const { return one.mean() > goal_.target; }
    [[nodiscard]] bool is_usable(const Probe& one) const { return one.is_usable(goal_); }

    [[nodiscard]] Tuned::Outcome reason_for_failure() const {
        // A bracket of two usable values means that the metric skips over the target between two neighbours.
        if (lower_ && is_usable(*lower_) && is_usable(*upper_)) return Tuned::Outcome::jumps;
        const bool has_means = std::ranges::any_of(probes_, &Probe::has_mean);
        return lower_ || (has_means && std::ranges::none_of(probes_, [&](const Probe& one) { return is_usable(one); }))
                   ? Tuned::Outcome::censored
                   : Tuned::Outcome::out_of_range;
    }

    /// Sets `lower_` and `upper_` to two values whose results are on opposite sides of the target, unless there are
    /// none or a value meets the goal first. The metric need not be monotonic, so after the two ends this also tries
    /// the middle, the quarters and the eighths.
    /// Failing that, they are set to a usable value and a neighbour where too many runs have no value, if the results
    /// approach the target in that direction.
    void find_bracket() {
        std::map<std::int64_t, Probe> tried;
        std::map<std::int64_t, Probe> usable;
        for (const std::int64_t eighths : {0, 8, 4, 2, 6, 1, 3, 5, 7}) {
            const std::int64_t place =
                round_to_step(span_.low + static_cast<std::int64_t>(Wide{span_.high - span_.low} * eighths / 8));
            if (tried.contains(place)) continue;
            tried[place] = probe(place);
            if (is_usable(tried[place])) usable[place] = tried[place];
            if (found_) return;
            const auto before = std::adjacent_find(usable.begin(), usable.end(), [&](const auto& a, const auto& b) {
                return is_above_target(a.second) != is_above_target(b.second);
            });
            if (before == usable.end()) continue;
            lower_ = before->second;
            upper_ = std::next(before)->second;
            return;
        }
        const auto is_edge = [&](const Probe& inner, const Probe& outer) {
            return is_usable(inner) && !is_usable(outer) &&
                   inner.distance_to(goal_) <= nearest_probe()->distance_to(goal_);
        };
        const auto before = std::adjacent_find(tried.begin(), tried.end(), [&](const auto& a, const auto& b) {
            return is_edge(a.second, b.second) || is_edge(b.second, a.second);
        });
        if (before == tried.end()) return;
        lower_ = before->second;
        upper_ = std::next(before)->second;
    }

    /// Halves the bracket until a value meets the goal, or the bracket's ends are neighbours. One end stays usable.
    void bisect() {
        while (!found_ && upper_->place - lower_->place > step()) {
            const Probe middle = probe(round_to_step(lower_->place + (upper_->place - lower_->place) / 2));
            Probe& usable_end = is_usable(*lower_) ? *lower_ : *upper_;
            Probe& other_end = is_usable(*lower_) ? *upper_ : *lower_;
            (is_usable(middle) && is_above_target(middle) == is_above_target(usable_end) ? usable_end : other_end) =
                middle;
        }
    }

    /// A usable probe comes before all others.
    [[nodiscard]] std::optional<Probe> nearest_probe() const {
        const auto rank = [&](const Probe& one) { return std::pair(!is_usable(one), one.distance_to(goal_)); };
        std::optional<Probe> nearest;
        for (const Probe& one : probes_) {
            if (one.has_mean() && (!nearest || rank(one) < rank(*nearest))) nearest = one;
        }
        return nearest;
    }

    /// Measures one value. The runs double until the metric's confidence interval excludes the target, or the value
    /// meets the goal, or the runs reach their limit. A value that meets the goal becomes `found_`.
    Probe probe(std::int64_t place) {

        for (std::int64_t runs = std::min(first_probe_runs, goal_.run_limit);;
             runs = std::min(2 * runs, goal_.run_limit)) {
            const Probe one = measure_(place, seed_offset_, runs);
            const bool has_interval = !one.estimate["low"].is_null();
            const double low_offset = has_interval ? one.estimate["low"].number() - goal_.target : 0;
            const double high_offset = has_interval ? one.estimate["high"].number() - goal_.target : 0;
            // More runs are unlikely to help a value that lacks results in far more runs than is allowed.
            const bool is_hopeless =
                !one.has_mean() || is_censored(one.estimate["missing"].integer(), runs, 2 * goal_.missing_percent);
            const bool is_last = runs == goal_.run_limit || is_hopeless;
            const bool is_tight = has_interval && low_offset >= -goal_.tolerance && high_offset <= goal_.tolerance;
            // Half the tolerance leaves a margin, so that the confirmation is likely to pass.
            if (is_usable(one) && (is_tight || is_last) && one.distance_to(goal_) <= goal_.tolerance / 2) found_ = one;
            if (found_ || is_last || low_offset > 0 || high_offset < 0) return probes_.emplace_back(one);
        }
    }

    const Axis::Span& span_;
    const Goal& goal_;
    std::int64_t seed_offset_;
    const MeasureValue& measure_;
    std::vector<Probe> probes_;
    std::optional<Probe> lower_;
    std::optional<Probe> upper_;
    std::optional<Probe> found_;
};

} // namespace

Tuned search_for_value(const Axis::Span& span, const Goal& goal, const MeasureValue& measure) {
    Tuned result;
    for (int search = 0; search < max_searches; ++search) {
        // Each search has two blocks of seeds to itself: one to search with, and one to confirm with.
        Search(span, goal, 2 * goal.run_limit * search, measure).run(result);
        if (result.outcome != Tuned::Outcome::unconfirmed) break;
    }
    return result;
}

} // namespace npcsim
