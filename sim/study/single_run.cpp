#include "study/single_run.hpp"

#include "formats/event_lines.hpp"
#include "metrics/metrics.hpp"
#include "replay/paranoia.hpp"

namespace npcsim {
namespace {

Tracking tracking_for(const RunOptions& options) {
    if (options.recorder != nullptr) return options.recorder->tracking();
    return options.paranoid ? Tracking::hashes : Tracking::none;
}

} // namespace

RunResult run_once(const Content& content, const RunOptions& options) {
    const auto seed = static_cast<std::uint64_t>(content.run.seed);
    World world(content, seed, {options.schedule, tracking_for(options), options.for_each});
    Tally tally(content);
    std::optional<Paranoia> paranoia;
    if (options.paranoid) paranoia.emplace(content, seed, options.schedule);
    std::optional<EventLines> event_lines;
    if (options.event_file != nullptr) event_lines.emplace(content);

    const bool writes = options.recorder != nullptr || event_lines;
    const Ticks stretch = writes ? stretch_length(content) : quiet_stretch_length(content);
    while (world.can_advance_to(content.last_tick())) {
        world.advance_to(std::min(world.now() + stretch, content.last_tick()));
        tally.add(world);
        if (options.recorder != nullptr) options.recorder->add(world);
        if (event_lines) options.event_file->write(event_lines->lines(world));
        if (paranoia) paranoia->check(world);
    }

    RunResult result{world.now(), world.hash(), metrics_of(tally), world.outcome()};
    if (options.recorder != nullptr) options.recorder->finish(result.hash, result.metrics);
    if (options.event_file != nullptr) options.event_file->flush();
    return result;
}

} // namespace npcsim
