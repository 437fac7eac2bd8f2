#pragma once

// Shows what a recording holds, or its world at one moment.

#include "ops/context.hpp"
#include "ops/support/moment.hpp"

namespace npcsim::ops {

/// What a recording says about itself, as JSON: its run, its length, its versions, its metrics and its settings.
Value overview(const Path& path, const Context& context);

struct InspectRequest {
    Path recording{};
    Moment at{};
    std::string scene{};              // empty: all scenes
    std::optional<std::int64_t> id{}; // unset: all actors
};

struct InspectResult {
    Tick tick;
    std::int64_t tick_ms = 0;
    std::uint64_t hash = 0;
    StateView state;
};

InspectResult inspect(const InspectRequest& request, const Context& context);
Value json_of(const InspectResult& result);

} // namespace npcsim::ops
