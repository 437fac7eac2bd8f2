#include "study/runner/single_run.hpp"

#include "formats/output/event_lines.hpp"
#include "metrics/metrics.hpp"
#include "replay/paranoid_check.hpp"
#include "study/stats/meter_rows.hpp"

#include <mutex>

namespace npcsim {
namespace {

Tracking tracking_for(const RunOptions& options) {
    if (options.recorder != nullptr) return options.recorder->tracking();
    return options.paranoid ? Tracking::hashes : Tracking::none;
}

/// Whether anything besides the metrics reads the events.
bool needs_events(const RunOptions& options) {
    return tracking_for(options) == Tracking::changes || options.event_file != nullptr || options.watch ||
           options.meter;
}

Ticks segment_for(const Content& content, const RunOptions& options) {
    if (options.recorder != nullptr) return segment_length(content, options.recorder->detail());
    if (options.event_file != nullptr) return segment_length(content, Detail::state);
    return needs_events(options) ? buffered_segment_length(content) : streamed_segment_length(content);
}

/// The observers of a run that depend on its content. They are made anew where the run branches.
struct Watchers {
    Watchers(const World& world, const RunOptions& options, const Watchers* earlier)
        : tally(earlier != nullptr ? Tally(world.content(), earlier->tally) : Tally(world.content())) {
        if (options.paranoid) paranoid_check.emplace(world, options.schedule);
        if (options.event_file != nullptr) event_lines.emplace(world.content());
    }

    Tally tally;
    std::optional<ParanoidCheck> paranoid_check;
    std::optional<EventLines> event_lines;
};

} // namespace

RunSummary run_once(const History& history, const RunOptions& options) {
    const Content& content = *history.present.content;
    Playback playback(history, {options.schedule, tracking_for(options), options.for_each, false, options.cancel});
    auto watchers = std::make_unique<Watchers>(playback.world(), options, nullptr);
    std::optional<Meter> meter;
    if (options.meter) meter.emplace(playback.world().content());
    const auto enter_next_epoch = [&] {
        if (!playback.enter_next_epoch()) return;
        watchers = std::make_unique<Watchers>(playback.world(), options, watchers.get());
        if (meter) meter->change_content(playback.world().content());
    };

    std::mutex tallying;
    const auto tally_now = [&](std::span<const Event> events) {
        const std::scoped_lock lock(tallying);
        watchers->tally.add(events);
    };
    const EventSink sink = needs_events(options) ? EventSink() : tally_now;
    const std::uint32_t segment = segment_for(content, options).n;
    while (playback.can_advance_to(content.last_tick())) {
        enter_next_epoch();
        playback.advance_towards(
            std::min(playback.now() + Ticks{segment - playback.now().n % segment}, content.last_tick()), sink);
        World& world = playback.world();
        watchers->tally.add(world);
        if (meter) each_event_in_order(world, [&](const Event& event) { meter->add(event); });

        if (watchers->event_lines) options.event_file->write(watchers->event_lines->lines(world));
        if (options.watch) options.watch(world);
        // The recorder comes after every other reader of the events, since it moves them out of the world.
        if (options.recorder != nullptr) options.recorder->add(world);
        if (watchers->paranoid_check) watchers->paranoid_check->check(world, options.cancel);
        if (options.progress) options.progress(world.now().n, content.last_tick().n);
    }

    RunSummary result{playback.now(), playback.world().hash(), {}, playback.world().outcome()};
    // A branch at the very last tick must still check its hash, and name its metrics by the present settings.
    enter_next_epoch();
    result.metrics = metrics_of(watchers->tally);
    if (meter) result.meter = meter_trees(meter->read(playback.world()));
    if (options.recorder != nullptr) options.recorder->finish(result.hash, result.metrics);
    if (options.event_file != nullptr) options.event_file->flush();
    return result;
}

} // namespace npcsim
