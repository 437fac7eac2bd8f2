#pragma once

// Decides whether an expectation is met beyond doubt, so that the answer does not change with the seeds.

#include "study/results.hpp"

namespace npcsim {

enum class Standing : std::uint8_t { met, inconclusive, missed };
constexpr auto words_for(Standing) { return words("met", "inconclusive", "missed"); }

struct Judgement {
    Standing standing = Standing::inconclusive;
    /// Why, such as "below 50%".
    std::string reason;
};

/// `risk` is the chance that `met` or `missed` is wrong. No number of runs can prove that something never happens, so a
/// bound that asks for that is met only if `is_last_look`.
Judgement standing_of(const Expectation& expectation, const Variant& variant, std::int64_t runs, double risk,
                      bool is_last_look);

/// A metric's value for people: a percentage for a chance, and a dash for null.
std::string metric_text(const Value& value, MetricKind kind);
/// An expectation's bounds for people, such as "50% to 70%" or "at most 3".
std::string bounds_text(const Expectation& expectation, MetricKind kind);

} // namespace npcsim
