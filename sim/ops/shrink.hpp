#pragma once

// Finds the smallest scenario that still fails an expectation, or still diverges from a tuning.

#include "ops/support/variants.hpp"
#include "study/shrink/shrink.hpp"

namespace npcsim::ops {

struct ShrinkRequest {
    Inputs inputs{};
    /// No tuning shrinks a failed expectation. One tuning shrinks its divergence from the scenario, and two shrink
    /// their divergence from each other.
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
    /// The scenario's file, or if the scenario went to a stream, a name to save it under.
    Path scenario_name;
    /// For a divergence: the arguments of `npcsim run` that run the other side.
    std::string second_run;
};

ShrinkResult shrink(const ShrinkRequest& request, const Context& context);
Value json_of(const ShrinkResult& result);

} // namespace npcsim::ops
