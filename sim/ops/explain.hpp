#pragma once

// Explains what one actor of a recording did, with the rule and the numbers behind each decision.

#include "ops/context.hpp"
#include "ops/support/moment.hpp"
#include "replay/explain/explain.hpp"

namespace npcsim::ops {

struct ExplainResult {
    std::int64_t id = 0;
    std::string role; // such as "npc.1001"
    std::int64_t tick_ms = 0;
    /// The tick that was asked about, which is shown in full. Unset if the request has no moment.
    Tick in_full;
    std::vector<ExplainedTick> ticks;
};

struct ExplainRequest {
    Path recording{};
    std::int64_t id = 0;
    /// If a moment is given, only the ten seconds up to it are explained.
    Moment at{};
    /// If set, this is called with each tick as soon as the tick is explained, and the result keeps no ticks. Memory
    /// then does not grow with the run's length.
    std::function<void(const ExplainResult& so_far, const ExplainedTick& tick)> stream{};
};

ExplainResult explain(const ExplainRequest& request, const Context& context);
Value json_of(const ExplainResult& result);

} // namespace npcsim::ops
