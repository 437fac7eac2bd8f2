#pragma once

// Finds the smallest scenario that still fails an expectation, or still diverges from a tuning.

#include "ops/support/variants.hpp"
#include "study/shrink/shrink.hpp"

namespace npcsim::ops {

struct ShrinkRequest {
    Inputs inputs{};
    /// None, for a failed expectation. One that diverges from the scenario, or two that diverge from each other.
    Tunings tunings{};
    /// The scenario to write. Empty: "shrunk.toml", or the next free name.
    Path output{};
};

struct ShrinkResult {
    Shrunk shrunk;
    std::size_t actors_before = 0;
    std::size_t actors = 0;
    /// What was written, the scenario first.
    std::vector<Path> files;
    /// For a divergence: the arguments of `npcsim run` that run the other side.
    std::string second_run;
};

ShrinkResult shrink(const ShrinkRequest& request, const Context& context);
Value json_of(const ShrinkResult& result);

} // namespace npcsim::ops
