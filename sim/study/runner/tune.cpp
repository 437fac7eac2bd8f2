#include "study/runner/tune.hpp"

#include "study/report.hpp"

namespace npcsim {
namespace {

constexpr std::int64_t first_runs = 32;
constexpr std::int64_t scan_steps = 8;
constexpr int max_rounds = 3;

/// One binary search. Every value is run on the same seeds, so chance hardly disturbs the order of their results.
class Search {
public:
    Search(const Axis::Span& span, const Goal& goal, std::int64_t seed_offset,
           const std::function<Study(const Value&)>& study_at, const WorkerPool& pool)
        : span_(span), goal_(goal), seed_offset_(seed_offset), study_at_(study_at), pool_(pool) {}

    void run(Tuned& result) {
        result.outcome = find_bracket() ? Tuned::Outcome::jumps : Tuned::Outcome::out_of_range;
        while (!found_ && low_ && high_->place - low_->place > step()) {
            const Probe middle = probe(on_grid(low_->place + (high_->place - low_->place) / 2));
            if (!middle.has_value()) break;
            (is_above(middle) == is_above(*low_) ? low_ : high_) = middle;
        }
        result.probes.insert(result.probes.end(), probes_.begin(), probes_.end());
        result.best = found_;
        for (const Probe& one : probes_) {
            if (!found_ && one.has_value() && (!result.best || miss(one) < miss(*result.best))) result.best = one;
        }
        if (!result.best || miss(*result.best) > goal_.tolerance) return;
        Study study = study_at_(span_.at(result.best->place));
        result.best = measure(study, result.best->place, seed_offset_ + goal_.run_limit, result.best->seeds.size());
        result.outcome = result.best->has_value() && miss(*result.best) <= goal_.tolerance
                             ? Tuned::Outcome::confirmed
                             : Tuned::Outcome::unconfirmed;
    }

private:
    [[nodiscard]] std::int64_t step() const { return std::max<std::int64_t>(span_.step, 1); }
    [[nodiscard]] std::int64_t on_grid(std::int64_t place) const { return place - (place - span_.low) % step(); }
    [[nodiscard]] double miss(const Probe& one) const { return std::abs(one.mean() - goal_.target); }
    [[nodiscard]] bool is_above(const Probe& one) const { return one.mean() > goal_.target; }

    /// Looks for two values on opposite sides of the target, and tries the ends of the span first. The metric need not
    /// be monotonic, so if both ends lie on one side, values between them are tried too.
    bool find_bracket() {
        std::map<std::int64_t, Probe> known;
        for (const std::int64_t steps_in : std::initializer_list<std::int64_t>{0, scan_steps, 4, 2, 6, 1, 3, 5, 7}) {
            const std::int64_t place =
                on_grid(span_.low + static_cast<std::int64_t>(Wide{span_.high - span_.low} * steps_in / scan_steps));
            if (known.contains(place)) continue;
            if (const Probe one = probe(place); one.has_value()) known[place] = one;
            if (found_) return true;
            const auto before = std::adjacent_find(known.begin(), known.end(), [&](const auto& a, const auto& b) {
                return is_above(a.second) != is_above(b.second);
            });
            if (before == known.end()) continue;
            low_ = before->second;
            high_ = std::next(before)->second;
            return true;
        }
        return false;
    }

    /// Runs a value until its interval shows on which side of the target it lies, or is within the tolerance.
    Probe probe(std::int64_t place) {
        Study study = study_at_(span_.at(place));
        for (std::int64_t runs = std::min(first_runs, goal_.run_limit);; runs = std::min(2 * runs, goal_.run_limit)) {
            const Probe one = measure(study, place, seed_offset_, runs);
            const bool has_interval = !one.estimate["low"].is_null();
            const double low = has_interval ? one.estimate["low"].number() - goal_.target : 0;
            const double high = has_interval ? one.estimate["high"].number() - goal_.target : 0;
            const bool is_last = runs == goal_.run_limit || !one.has_value();
            const bool is_tight = has_interval && low >= -goal_.tolerance && high <= goal_.tolerance;
            if (one.has_value() && (is_tight || is_last) && miss(one) <= goal_.tolerance / 2) found_ = one;
            if (found_ || is_last || low > 0 || high < 0) return probes_.emplace_back(one);
        }
    }

    Probe measure(Study& study, std::int64_t place, std::int64_t offset, std::int64_t runs) const {
        study.run(study.seeds(offset, runs), pool_);
        const Variant& variant = study.results.variants[0];
        const std::size_t i = find_metric(variant.metrics, goal_.metric, "--target");
        return {place, study.results.done, estimate_tree(variant.samples[i], variant.metrics[i], runs)};
    }

    const Axis::Span& span_;
    const Goal& goal_;
    std::int64_t seed_offset_;
    const std::function<Study(const Value&)>& study_at_;
    const WorkerPool& pool_;
    std::vector<Probe> probes_;
    std::optional<Probe> low_;
    std::optional<Probe> high_;
    std::optional<Probe> found_;
};

} // namespace

Tuned search_for_value(const Axis::Span& span, const Goal& goal, const std::function<Study(const Value&)>& study_at,
                       const WorkerPool& pool) {
    Tuned result;
    for (int round = 0; round < max_rounds && (round == 0 || result.outcome == Tuned::Outcome::unconfirmed); ++round) {
        Search(span, goal, 2 * goal.run_limit * round, study_at, pool).run(result);
    }
    return result;
}

} // namespace npcsim
