#include "replay/recording/recorder.hpp"

#include "engine/version.hpp"
#include "formats/io/json.hpp"
#include "formats/maps/packed_map.hpp"
#include "replay/recording/log_codec.hpp"
#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

#include <bit>

namespace npcsim {
namespace {

constexpr Ticks snapshot_interval{768};

} // namespace

Ticks segment_length(const Content& content, Detail detail) {
    // Without a log, a segment can last from one snapshot to the next, which keeps each scene in the CPU cache for
    // longer.
    if (detail == Detail::hash && streamed_segment_length(content) >= snapshot_interval && content.scenes.size() > 1)
        return snapshot_interval;
    // A segment is long enough to compress well, and short enough for its log to stay within some tens of MB.
    constexpr std::size_t actor_ticks = std::size_t{1} << 24;
    const std::size_t ticks = std::bit_floor(actor_ticks / std::max<std::size_t>(content.actor_count(), 1));
    return {static_cast<std::uint32_t>(std::clamp<std::size_t>(ticks, 4, 256))};
}

std::string format_hash(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Recorder::Recorder(const Path& path, const History& history, Detail detail, const Value& source)
    : file_(path), detail_(detail), schema_(history.schema()) {
    MapSet maps = history.present.maps;
    Value::List epochs;
    for (const Epoch& epoch : history.earlier) {
        maps.insert(epoch.scenario.maps.begin(), epoch.scenario.maps.end());
        epochs.emplace_back(Value::Object{{"until", epoch.until.n},
                                          {"hash", format_hash(epoch.hash)},
                                          {"settings", epoch.scenario.settings.to_tree()}});
    }
    Value head;
    head.add("rules", rules_revision)
        .add("detail", word(detail))
        .add("source", source)
        .add("schema", schema_.to_tree());
    head.add("maps", maps.size()).add("settings", history.present.settings.to_tree());
    if (!epochs.empty()) head.add("earlier", std::move(epochs));
    file_.write(ChunkKind::head, {}, {}, {to_json(head)});
    for (const auto& [label, grid] : maps) file_.write(ChunkKind::map, {}, {}, {pack_map(*grid)});
    file_.flush();
}

void Recorder::add(World& world) {
    wait_for_writing();
    segment_.first = written_ + one_tick;
    segment_.last = written_ = world.now();
    if (detail_ == Detail::state) world.swap_logs(segment_.logs);
    segment_.snapshot.reset();
    if (written_.n / snapshot_interval.n > last_snapshot_.n / snapshot_interval.n) {
        segment_.snapshot = save_snapshot(world, schema_);
        last_snapshot_ = written_;
    }
    segment_.hashes.bytes.clear();
    for (const std::uint64_t hash : world.hashes()) {
        for (int byte = 0; byte < 8; ++byte) segment_.hashes.bytes += static_cast<char>(hash >> (8 * byte));
    }
    writing_ = std::async(std::launch::async, [this] { write(segment_); });
}

// The hashes are written last, so a segment whose hashes are in the file is complete.
void Recorder::write(const Segment& segment) {
    for (const SceneLog& log : segment.logs) {
        write_changes(columns_, log.changes, schema_);
        write_events(columns_, log.events);
    }
    if (detail_ == Detail::state) file_.write(ChunkKind::log, segment.first, segment.last, columns_.take());
    if (segment.snapshot) file_.write(ChunkKind::snapshot, segment.last, segment.last, *segment.snapshot);
    file_.write(ChunkKind::hashes, segment.first, segment.last, segment.hashes);
    file_.flush();
}

void Recorder::wait_for_writing() {
    if (writing_.valid()) writing_.get();
}

void Recorder::finish(std::uint64_t hash, const Value& metrics) {
    wait_for_writing();
    const Value result = Value::Object{{"ticks", written_.n}, {"hash", format_hash(hash)}, {"metrics", metrics}};
    file_.write(ChunkKind::end, written_, written_, {to_json(result)});
    file_.flush();
}

} // namespace npcsim
