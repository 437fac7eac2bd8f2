#include "study/runner/tune.hpp"

#include "study/report.hpp"

namespace npcsim {
namespace {

/// Each value starts with this many runs, which double while its result is in doubt.
constexpr std::int64_t first_runs = 32;
/// A value that fails its confirmation starts another search, on other seeds, up to this many searches in all.
constexpr int max_searches = 3;

/// One binary search, and the confirmation of its answer. All values are run on the same seeds, so noise rarely changes
/// which of two values gives the higher result.
class Search {
public:
    /// The search uses `goal.run_limit` seeds from `seed_offset` on, and the confirmation uses those that follow.
    Search(const Axis::Span& span, const Goal& goal, std::int64_t seed_offset,
           const std::function<Study(const Value&)>& study_at, const WorkerPool& pool)
        : span_(span), goal_(goal), seed_offset_(seed_offset), study_at_(study_at), pool_(pool) {}

    /// Adds its probes to `result`, and replaces the outcome and the best value.
    void run(Tuned& result) {
        find_bracket();
        if (lower_) bisect();
        result.probes.insert(result.probes.end(), probes_.begin(), probes_.end());
        result.best = found_ ? found_ : nearest_probe();
        if (!result.best || !meets_goal(*result.best)) {
            // If there is a bracket, the metric skips over the target between two neighbouring values.
            result.outcome = lower_ ? Tuned::Outcome::jumps : Tuned::Outcome::out_of_range;
            return;
        }
        result.best = rerun_on_fresh_seeds(*result.best);
        result.outcome = meets_goal(*result.best) ? Tuned::Outcome::confirmed : Tuned::Outcome::unconfirmed;
    }

private:
    [[nodiscard]] std::int64_t step() const { return std::max<std::int64_t>(span_.step, 1); }
    [[nodiscard]] std::int64_t round_to_step(std::int64_t place) const { return place - (place - span_.low) % step(); }
    [[nodiscard]] double distance_to_target(const Probe& one) const { return std::abs(one.mean() - goal_.target); }
    [[nodiscard]] bool is_above_target(const Probe& one) const { return one.mean() > goal_.target; }
    [[nodiscard]] bool meets_goal(const Probe& one) const {
        return one.has_mean() && distance_to_target(one) <= goal_.tolerance;
    }

    /// Sets `lower_` and `upper_` to two values whose results are on opposite sides of the target, unless there are
    /// none or a value meets the goal first. The metric need not be monotonic, so after the two ends this also tries
    /// the middle, the quarters and the eighths.
    void find_bracket() {
        std::map<std::int64_t, Probe> known;
        for (const std::int64_t eighths : {0, 8, 4, 2, 6, 1, 3, 5, 7}) {
            const std::int64_t place =
                round_to_step(span_.low + static_cast<std::int64_t>(Wide{span_.high - span_.low} * eighths / 8));
            if (known.contains(place)) continue;
            if (const Probe one = probe(place); one.has_mean()) known[place] = one;
            if (found_) return;
            const auto before = std::adjacent_find(known.begin(), known.end(), [&](const auto& a, const auto& b) {
                return is_above_target(a.second) != is_above_target(b.second);
            });
            if (before == known.end()) continue;
            lower_ = before->second;
            upper_ = std::next(before)->second;
            return;
        }
    }

    /// Halves the bracket until a value meets the goal, or the bracket's ends are neighbours.
    void bisect() {
        while (!found_ && upper_->place - lower_->place > step()) {
            const Probe middle = probe(round_to_step(lower_->place + (upper_->place - lower_->place) / 2));
            if (!middle.has_mean()) return;
            if (is_above_target(middle) == is_above_target(*lower_)) lower_ = middle;
            else upper_ = middle;
        }
    }

    [[nodiscard]] std::optional<Probe> nearest_probe() const {
        std::optional<Probe> nearest;
        for (const Probe& one : probes_) {
            if (one.has_mean() && (!nearest || distance_to_target(one) < distance_to_target(*nearest))) nearest = one;
        }
        return nearest;
    }

    /// The search picked this value for its result on the search's seeds, which flatters the value.
    [[nodiscard]] Probe rerun_on_fresh_seeds(const Probe& one) const {
        Study study = study_at_(span_.at(one.place));
        return measure(study, one.place, seed_offset_ + goal_.run_limit, one.seeds.size());
    }

    /// Measures one value. The runs double until the metric's confidence interval excludes the target, or the value
    /// meets the goal, or the runs reach their limit. A value that meets the goal becomes `found_`.
    Probe probe(std::int64_t place) {
        Study study = study_at_(span_.at(place));
        for (std::int64_t runs = std::min(first_runs, goal_.run_limit);; runs = std::min(2 * runs, goal_.run_limit)) {
            const Probe one = measure(study, place, seed_offset_, runs);
            const bool has_interval = !one.estimate["low"].is_null();
            const double low_offset = has_interval ? one.estimate["low"].number() - goal_.target : 0;
            const double high_offset = has_interval ? one.estimate["high"].number() - goal_.target : 0;
            const bool is_last = runs == goal_.run_limit || !one.has_mean();
            const bool is_tight = has_interval && low_offset >= -goal_.tolerance && high_offset <= goal_.tolerance;
            // Half the tolerance leaves a margin, so that the confirmation is likely to pass.
            if (one.has_mean() && (is_tight || is_last) && distance_to_target(one) <= goal_.tolerance / 2) found_ = one;
            if (found_ || is_last || low_offset > 0 || high_offset < 0) return probes_.emplace_back(one);
        }
    }

    /// Brings a study up to `runs` seeds. The seeds that the study already has are not run again.
    Probe measure(Study& study, std::int64_t place, std::int64_t offset, std::int64_t runs) const {
        study.run(study.seeds(offset, runs), pool_);
        const Variant& variant = study.results.variants[0];
        const std::size_t i = variant.index_of_metric(goal_.metric, "--target");
        return {place, study.results.done, estimate_tree(variant.samples[i], variant.metrics[i], runs)};
    }

    const Axis::Span& span_;
    const Goal& goal_;
    std::int64_t seed_offset_;
    const std::function<Study(const Value&)>& study_at_;
    const WorkerPool& pool_;
    std::vector<Probe> probes_;
    std::optional<Probe> lower_;
    std::optional<Probe> upper_;
    std::optional<Probe> found_;
};

} // namespace

Tuned search_for_value(const Axis::Span& span, const Goal& goal, const std::function<Study(const Value&)>& study_at,
                       const WorkerPool& pool) {
    Tuned result;
    for (int search = 0; search < max_searches; ++search) {
        // Each search has two blocks of seeds to itself: one to search with, and one to confirm with.
        Search(span, goal, 2 * goal.run_limit * search, study_at, pool).run(result);
        if (result.outcome != Tuned::Outcome::unconfirmed) break;
    }
    return result;
}

} // namespace npcsim
