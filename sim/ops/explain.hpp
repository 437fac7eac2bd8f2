#pragma once

// Tells what one actor of a recording did, with the rule and the numbers behind each decision.

#include "ops/context.hpp"
#include "ops/support/moment.hpp"
#include "replay/explain/explain.hpp"

namespace npcsim::ops {

struct ExplainResult {
    std::int64_t id = 0;
    std::string role; // such as "npc.1001"
    std::int64_t tick_ms = 0;
    /// The tick that was asked about, which is told in full. Unset if the request has no moment.
    Tick in_full;
    std::vector<ExplainedTick> ticks;
};

struct ExplainRequest {
    Path recording{};
    std::int64_t id = 0;
    /// With a moment, only the ten seconds up to it are told.
    Moment at{};
    /// If set, it gets each tick as that is worked out, and the result keeps none. A long run then needs no memory.
    std::function<void(const ExplainResult& so_far, const ExplainedTick& tick)> stream{};
};

ExplainResult explain(const ExplainRequest& request, const Context& context);
Value json_of(const ExplainResult& result);

} // namespace npcsim::ops
