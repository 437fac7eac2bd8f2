#include "study/shrink/shrink.hpp"

#include "core/error.hpp"
#include "metrics/expectations.hpp"
#include "study/runner/single_run.hpp"
#include "study/shrink/pieces.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

using Sides = std::vector<Scenario>;

/// The first tick up to `last` after which two worlds differ.
std::optional<Tick> first_divergence(const Sides& sides, Tick last, CancelToken cancel) {
    const auto start = [&](const Scenario& side) {
        return World(*side.content, static_cast<std::uint64_t>(side.content->run.seed),
                     {.tracking = Tracking::hashes, .cancel = cancel});
    };
    World a = start(sides[0]);
    World b = start(sides[1]);
    for (Ticks segment{8}; a.can_advance_to(last);
         segment.n = std::min(2 * segment.n, buffered_segment_length(a.content()).n)) {
        const Tick from = a.now();
        a.advance_to(std::min(from + segment, last));
        b.advance_to(a.now());
        const auto differing =
            std::mismatch(a.hashes().begin(), a.hashes().end(), b.hashes().begin(), b.hashes().end()).first;
        if (differing != a.hashes().end())
            return from + Ticks{static_cast<std::uint32_t>(differing - a.hashes().begin()) + 1};
    }
    return std::nullopt;
}

/// A failed expectation. An empty world would fail most lower bounds, so a smaller world must fail in the same way as
/// the original. Its value must be on the same side of the bounds. A value that is too low must also come with the same
/// outcome, and be no lower than the original's.
struct Failure {
    std::string metric;
    Value value;
    bool is_too_low = false;
    Outcome outcome = Outcome::timeout;
    std::string description;

    static std::optional<Failure> of(const Scenario& scenario, CancelToken cancel, std::string_view metric = "") {
        const RunSummary result = run_once({scenario}, {.cancel = cancel});
        for (const Verdict& verdict : judge(scenario.expectations, result.metrics)) {
            const Expectation& expectation = *verdict.expectation;
            if (verdict.met || (!metric.empty() && metric != expectation.row)) continue;
            const auto is_named = [&](const Value::Member& one) { return one.name == expectation.row; };
            if (std::ranges::none_of(result.metrics.object(), is_named)) continue;
            const bool is_too_low =
                !verdict.value.is_null() && expectation.min && verdict.value.number() < *expectation.min;
            return Failure{expectation.row, verdict.value, is_too_low, result.outcome, verdict.describe()};
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_like(const Failure& first) const {
        if (value.is_null() != first.value.is_null() || is_too_low != first.is_too_low) return false;
        return !is_too_low || (outcome == first.outcome && value.number() >= first.value.number());
    }
};

class Shrinker {
public:
    Shrinker(Sides sides, CancelToken cancel) : cancel_(cancel) { best_.sides = std::move(sides); }

    std::optional<Shrunk> run() {
        for (const Scenario& side : best_.sides) longest_ = std::min(longest_, side.content->last_tick());
        ticks_ = longest_;
        if (best_.sides.size() == 1) first_failure_ = Failure::of(best_.sides[0], cancel_);
        if ((best_.sides.size() == 1 && !first_failure_) || !attempt(trees_without({}), ticks_)) return std::nullopt;
        // One removal may make another possible, so the rounds go on until one changes nothing.
        constexpr int max_shrink_rounds = 100;
        for (int round = 0; round < max_shrink_rounds; ++round) {
            const std::vector<Value> before = trees_without({});
            for (const auto kind : {Piece::Kind::scene, Piece::Kind::command, Piece::Kind::actor, Piece::Kind::row})
                remove_pieces(kind);
            if (best_.sides.size() == 2) remove_differences();
            shorten(); // last, since fewer actors take longer to do the same
            if (trees_without({}) == before) break;
        }
        return std::move(best_);
    }

private:
    [[nodiscard]] std::vector<Value> trees_without(const std::set<Piece>& gone) const {
        std::vector<Value> trees;
        trees.reserve(best_.sides.size());
        for (const Scenario& side : best_.sides) trees.push_back(tree_without(side, gone));
        return trees;
    }

    /// Keeps the candidate if it loads and shows the symptom.
    bool attempt(std::vector<Value> trees, Tick ticks) {
        cancel_.throw_if_cancelled();
        ++best_.attempts;
        try {
            Sides sides = built(trees, ticks);
            if (first_failure_) {
                const std::optional<Failure> failure = Failure::of(sides[0], cancel_, first_failure_->metric);
                if (!failure || !failure->is_like(*first_failure_)) return false;
                best_.symptom = failure->description;
            } else {
                // With fewer actors the same cause may take longer to show.
                const std::optional<Tick> divergence = first_divergence(
                    sides, std::min(longest_, Tick{capped_ticks(2 * std::uint64_t{ticks.n} + 200)}), cancel_);
                if (!divergence) return false;
                if (*divergence != ticks) sides = built(trees, ticks = *divergence);
                best_.symptom = fmt::format("the two part at tick {}", ticks.n);
            }
            best_.sides = std::move(sides);
        } catch (const InputError&) {
            if (!has_succeeded_) throw;
            return false;
        }
        ticks_ = ticks;
        has_succeeded_ = true;
        return true;
    }

    [[nodiscard]] Sides built(std::vector<Value>& trees, Tick ticks) const {
        Sides sides;
        for (std::size_t i = 0; i < trees.size(); ++i) {
            trees[i].set("duration", fmt::format("{}ms", ticks.n * trees[i]["tick_ms"].integer()));
            if (!first_failure_) trees[i].set("expect", Value::Object{});
            Diagnostics ignored_diagnostics;
            sides.push_back(scenario_from_tree(trees[i], best_.sides[i].maps, {}, ignored_diagnostics));
        }
        return sides;
    }

    void shorten() {
        for (std::uint32_t cut = ticks_.n / 2; first_failure_ && cut > 0;) {
            if (cut >= ticks_.n || !attempt(trees_without({}), Tick{ticks_.n - cut})) cut /= 2;
        }
    }

    [[nodiscard]] std::vector<Piece> pieces(Piece::Kind kind) const {
        std::set<Piece> all;
        for (const Scenario& side : best_.sides) {
            for (Piece& piece : pieces_of(side, kind)) all.insert(std::move(piece));
        }
        return {all.begin(), all.end()};
    }

    /// Tries to remove ever smaller blocks of pieces. It goes from the back, so that a removal does not change the
    /// indices of the commands still to be tried.
    void remove_pieces(Piece::Kind kind) {
        std::vector<Piece> left = pieces(kind);
        for (std::ptrdiff_t size = std::ssize(left); size > 0;
             size = size == 1 ? 0 : std::min((size + 1) / 2, std::ssize(left))) {
            for (std::ptrdiff_t end = std::ssize(left); end > 0; end -= size) {
                attempt(trees_without({left.begin() + std::max<std::ptrdiff_t>(end - size, 0), left.begin() + end}),
                        ticks_);
            }
            left = pieces(kind);
        }
    }

    /// Reverts each setting of the second side that the divergence does not need.
    void remove_differences() {
        for (const Table& table : all_tables()) {
            for (const std::string& name : best_.sides[0].settings.row_names(table.name)) {
                const auto row_in = [&](std::size_t side) {
                    const Settings::Rows& rows = best_.sides[side].settings.rows(table);
                    return rows.contains(name) ? rows.at(name) : Row{};
                };
                for (const Key* key : keys_in(table, row_in(0), row_in(1))) try_to_revert(table, name, *key);
            }
        }
    }

    void try_to_revert(const Table& table, const std::string& name, const Key& key) {
        const Settings& a = best_.sides[0].settings;
        const Settings& b = best_.sides[1].settings;
        if (!a.rows(table).contains(name) || !b.rows(table).contains(name) || key.name == "duration" ||
            key.name == "map")
            return;
        const Value& wanted = a.effective(table, a.rows(table).at(name), key);
        if (wanted == b.effective(table, b.rows(table).at(name), key)) return;
        Settings reverted = b;
        if (wanted.is_null()) reverted.rows(table).at(name).erase(key.name);
        else reverted.rows(table).at(name).set(key, wanted, {});
        attempt({a.to_tree(), reverted.to_tree()}, ticks_);
    }

    CancelToken cancel_;
    Shrunk best_;
    std::optional<Failure> first_failure_;
    Tick longest_ = never;
    Tick ticks_;
    bool has_succeeded_ = false;
};

} // namespace

std::optional<Shrunk> shrink_scenarios(std::vector<Scenario> sides, CancelToken cancel) {
    return Shrinker(std::move(sides), cancel).run();
}

} // namespace npcsim
