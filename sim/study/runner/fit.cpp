#include "study/runner/fit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace npcsim {
namespace {

/// The search for one row's value. A round costs as much for one row as for all, so this takes as few as it can: it
/// interpolates between the results so far. Those go stale as the other rows move, so each pass starts afresh.
class RowSearch {
public:
    RowSearch(const Axis::Span& span, const RowGoal& row)
        : span_(span), goal_(row.goal), place_(on_step(static_cast<double>(row.start))) {}

    Tuned result;

    [[nodiscard]] bool is_searching() const { return is_searching_; }
    [[nodiscard]] bool has_value() const { return result.outcome == Tuned::Outcome::confirmed; }
    /// A row without an answer goes back to its own value, so that it does not disturb the others.
    [[nodiscard]] std::optional<std::int64_t> place() const {
        return is_searching_ || has_value() ? std::optional(place_) : std::nullopt;
    }

    void begin_pass() {
        probes_.clear();
        is_searching_ = clear_failures_ < 2;
    }

    void take(const Probe& probe) {
        probes_[probe.place] = probe;
        if (probes_.size() == 1 || rank_of(probe) < rank_of(*result.best)) result.best = probe;
        // A margin is left, so that the confirmation is likely to pass. It shrinks as the rounds add up.
        const double aim = std::max(goal_.tolerance / (probes_.size() < 6 ? 4 : 2), settled_distance_);
        const bool is_near = result.best->meets(goal_) && result.best->distance_to(goal_) <= aim;
        const std::optional<std::int64_t> next = is_near || probes_.size() == max_probes ? std::nullopt : next_place();
        if (next) place_ = *next;
        else end_pass(is_near);
    }

    /// Returns whether the value held up.
    bool confirm(const Probe& probe) {
        result.best = probe;
        if (probe.meets(goal_)) return true;
        result.outcome = Tuned::Outcome::unconfirmed;
        settled_distance_ = 0;
        return false;
    }

    /// The runs that would bring the interval within half the tolerance, if the row may have an answer.
    [[nodiscard]] double runs_needed() const {
        if (!may_meet_goal() || half_width() == 0) return 0;
        if (goal_.tolerance == 0) return static_cast<double>(goal_.run_limit);
        const double excess = half_width() / (goal_.tolerance / 2);
        return static_cast<double>(result.best->seeds.size()) * excess * excess;
    }

private:
    static constexpr std::size_t max_probes = 24;

    [[nodiscard]] std::int64_t step() const { return std::max<std::int64_t>(span_.step, 1); }
    [[nodiscard]] std::int64_t on_step(double place) const {
        const auto steps =
            static_cast<double>((span_.high - span_.low) / step()); // NOLINT(*-integer-division): whole steps
        return span_.low +
               step() * std::llround(std::clamp((place - static_cast<double>(span_.low)) / static_cast<double>(step()),
                                                0.0, steps));
    }
    [[nodiscard]] std::pair<int, double> rank_of(const Probe& probe) const {
        return probe.has_mean() ? std::pair(probe.is_usable(goal_) ? 0 : 1, probe.distance_to(goal_))
                                : std::pair(2, 0.0);
    }
    [[nodiscard]] double half_width() const {
        const Value& estimate = result.best->estimate;
        return estimate["low"].is_null() ? 0 : (estimate["high"].number() - estimate["low"].number()) / 2;
    }
    [[nodiscard]] bool may_meet_goal() const {
        return result.best && result.best->is_usable(goal_) &&
               result.best->distance_to(goal_) <= goal_.tolerance + half_width();
    }

    void end_pass(bool is_near) {
        is_searching_ = false;
        place_ = result.best->place;
        clear_failures_ = may_meet_goal() ? 0 : clear_failures_ + 1;
        if (result.best->meets(goal_)) result.outcome = Tuned::Outcome::confirmed;
        else if (!result.best->has_mean()) result.outcome = Tuned::Outcome::no_value;
        else if (!result.best->is_usable(goal_)) result.outcome = Tuned::Outcome::censored;
        // Where the metric moves in steps, later passes cannot get nearer either.
        if (has_value() && !is_near) settled_distance_ = result.best->distance_to(goal_) + half_width();
    }

    /// Returns nothing if no value is worth trying, and then has noted the reason in `result`.
    std::optional<std::int64_t> next_place() {
        std::vector<const Probe*> usable;
        for (const auto& [place, probe] : probes_) {
            if (probe.is_usable(goal_)) usable.push_back(&probe);
        }
        result.outcome = Tuned::Outcome::out_of_range;
        if (usable.empty()) return untried_of({0, 1, 0.5, 0.25, 0.75});
        const auto before = std::ranges::adjacent_find(usable, [&](const Probe* a, const Probe* b) {
            return (a->mean() > goal_.target) != (b->mean() > goal_.target);
        });
        if (before != usable.end()) return between(**before, **std::next(before));
        const std::optional<std::int64_t> further = beyond(*usable.front(), *usable.back());
        return further ? further : untried_of({0, 1, 0.5});
    }

    [[nodiscard]] std::optional<std::int64_t> untried_of(std::initializer_list<double> shares_of_span) const {
        for (const double share : shares_of_span) {
            const std::int64_t place =
                on_step(static_cast<double>(span_.low) + share * static_cast<double>(span_.high - span_.low));
            if (!probes_.contains(place)) return place;
        }
        return std::nullopt;
    }

    /// `a` and `b` are on opposite sides of the target. Every third step halves the gap, since interpolation can creep.
    std::optional<std::int64_t> between(const Probe& a, const Probe& b) {
        result.outcome = Tuned::Outcome::jumps;
        if (b.place - a.place <= step()) return std::nullopt;
        const double share =
            probes_.size() > 3 && probes_.size() % 3 == 1 ? 0.5 : (goal_.target - a.mean()) / (b.mean() - a.mean());
        const std::int64_t place =
            std::clamp(on_step(static_cast<double>(a.place) + share * static_cast<double>(b.place - a.place)),
                       a.place + step(), b.place - step());
        if (!probes_.contains(place)) return place;
        result.outcome = Tuned::Outcome::censored;
        return std::nullopt;
    }

    /// Extrapolates from the outermost usable probes, which are on the same side of the target. It stops halfway to a
    /// place where too many runs had no value.
    std::optional<std::int64_t> beyond(const Probe& first, const Probe& last) {
        if (first.mean() != last.mean())
            slope_ = (last.mean() - first.mean()) / static_cast<double>(last.place - first.place);
        else if (slope_ == 0 && first.place != 0) slope_ = first.mean() / static_cast<double>(first.place);
        const bool goes_up = (goal_.target > last.mean()) == (slope_ >= 0);
        const Probe& edge = goes_up ? last : first;
        const auto from = static_cast<double>(edge.place);
        const auto widest = static_cast<double>(span_.high - span_.low);
        // Each stride is at least a step, and on level ground at least twice the ground that is known to be level.
        const double least = static_cast<double>(step()) +
                             (first.mean() == last.mean() ? 2 * static_cast<double>(last.place - first.place) : 0);
        const double stride = slope_ == 0 ? widest : std::max(std::abs((goal_.target - edge.mean()) / slope_), least);
        std::int64_t place = on_step(goes_up ? from + stride : from - stride);

        const auto at_edge = probes_.find(edge.place);
        if (goes_up ? std::next(at_edge) != probes_.end() : at_edge != probes_.begin()) {
            const std::int64_t wall = (goes_up ? std::next(at_edge) : std::prev(at_edge))->first;
            if (std::abs(place - edge.place) >= std::abs(wall - edge.place)) {
                result.outcome = Tuned::Outcome::censored;
                if (std::abs(wall - edge.place) <= std::abs(edge.place) / 50) return std::nullopt;
                place = on_step((from + static_cast<double>(wall)) / 2);
            }
        }
        return probes_.contains(place) ? std::nullopt : std::optional(place);
    }

    const Axis::Span& span_;
    const Goal& goal_;
    std::int64_t place_;
    std::map<std::int64_t, Probe> probes_; // of this pass, by place
    double slope_ = 0;                     // of the metric against the place; 0 if unknown
    double settled_distance_ = 0;
    int clear_failures_ = 0; // passes in a row that found nothing near the target
    bool is_searching_ = false;
};

class TableSearch {
public:
    TableSearch(const Axis::Span& span, const std::vector<RowGoal>& goals, const MeasureRows& measure)
        : measure_(measure), run_limit_(goals.front().goal.run_limit), runs_(std::min(first_probe_runs, run_limit_)) {
        for (const RowGoal& goal : goals) rows_.emplace_back(span, goal);
    }

    std::vector<Tuned> run() {
        for (int search = 1;; ++search) {
            settle();
            if (confirm()) break;
            if (search == max_searches) {
                // The rows that failed go back to their own values, which the rest must then be confirmed with.
                while (!confirm()) {}
                break;
            }
            runs_ = std::min(2 * runs_, run_limit_);
            offset_ += run_limit_;
        }
        std::vector<Tuned> results;
        results.reserve(rows_.size());
        for (const RowSearch& row : rows_) results.push_back(row.result);
        return results;
    }

private:
    [[nodiscard]] std::vector<Probe> measure() const {
        std::vector<std::optional<std::int64_t>> places;
        places.reserve(rows_.size());
        for (const RowSearch& row : rows_) places.push_back(row.place());
        return measure_(places, offset_, runs_);
    }

    /// Searches for every row's value on the same seeds. Returns whether all values were right from the start.
    bool pass() {
        for (RowSearch& row : rows_) row.begin_pass();
        int rounds = 0;
        for (; std::ranges::any_of(rows_, &RowSearch::is_searching); ++rounds) {
            const std::vector<Probe> probes = measure();
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                if (rows_[i].is_searching()) rows_[i].take(probes[i]);
            }
        }
        return rounds <= 1;
    }

    /// Repeats the pass until the rows no longer move each other, and have had enough runs. The first two passes are
    /// cheap ones, in which the rows without an answer drop out.
    void settle() {
        constexpr int max_passes = 6;
        for (int passes = 1; passes <= max_passes; ++passes) {
            const bool is_stable = pass();
            if (!is_stable && passes == 1) continue;
            double needed = 0;
            for (const RowSearch& row : rows_) needed = std::max(needed, row.runs_needed());
            needed = std::min(needed, static_cast<double>(run_limit_));
            if (needed > static_cast<double>(runs_))
                runs_ = std::min(static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(needed) + 1)),
                                 run_limit_);
            else if (is_stable) return;
        }
    }

    /// Runs the values on fresh seeds. Returns whether all held up.
    bool confirm() {
        if (std::ranges::none_of(rows_, &RowSearch::has_value)) return true;
        offset_ += run_limit_;
        const std::vector<Probe> probes = measure();
        bool all_hold = true;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (rows_[i].has_value() && !rows_[i].confirm(probes[i])) all_hold = false;
        }
        return all_hold;
    }

    const MeasureRows& measure_;
    std::int64_t run_limit_;
    std::int64_t runs_;
    std::int64_t offset_ = 0;
    std::vector<RowSearch> rows_;
};

} // namespace

std::vector<Tuned> fit_rows(const Axis::Span& span, const std::vector<RowGoal>& goals, const MeasureRows& measure) {
    return goals.empty() ? std::vector<Tuned>() : TableSearch(span, goals, measure).run();
}

} // namespace npcsim
