#pragma once

// Finds where two recordings first differ, and why.

#include "ops/context.hpp"
#include "replay/explain/diff.hpp"

namespace npcsim::ops {

struct DiffRequest {
    Path a{};
    Path b{};
};

struct DiffResult {
    RunDiff diff;
    Tick ticks_a;
    Tick ticks_b;
    /// The report for people.
    std::string text;
};

DiffResult diff(const DiffRequest& request, const Context& context);
Value json_of(const DiffResult& result);

} // namespace npcsim::ops
