#pragma once

#include "metrics/tally.hpp"
#include "settings/expectation.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Every metric of a run by its flat name: the whole world's first, then each part's. The names depend only
/// on the content. One that has no value (a time to kill where nothing died) is null, never 0.
Value metrics_of(const Tally& tally);

/// Throws InputError if an expectation names no metric of this content.
void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content);

struct Verdict {
    const Expectation* expectation = nullptr;
    Value value;
    bool met = false;

    /// "kills is 3, expected from 5 to 10".
    [[nodiscard]] std::string describe() const;
};

/// A metric without a value meets no expectation.
std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics);

} // namespace npcsim
