#include "replay/recording.hpp"

#include "core/error.hpp"
#include "formats/json.hpp"
#include "formats/loader.hpp"
#include "formats/packed_map.hpp"
#include "replay/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

/// The first chunk that reaches `tick`.
auto chunk_reaching(const std::vector<Chunk>& chunks, Tick tick) {
    return std::partition_point(chunks.begin(), chunks.end(), [&](const Chunk& chunk) { return chunk.last < tick; });
}

} // namespace

Recording::Recording(const Path& path) : file_(path) {
    const auto cut_too_early = [&] {
        return InputError(
            fmt::format("{}: the recording is cut before its first tick. Record it again.", path.string()));
    };
    if (file_.chunks().empty()) throw cut_too_early();
    read_head();
    index_chunks();
    if (!(head_["maps"] == Value(map_chunks_.size()))) throw cut_too_early();
}

void Recording::read_head() {
    const Chunk& chunk = file_.chunks().front();
    if (chunk.kind != ChunkKind::head) file_.fail_in(chunk, "a recording starts with its head");
    decode(chunk, [&](const std::string& bytes) {
        head_ = parse_json(bytes);
        detail_ = head_["detail"].text() == word(Detail::state) ? Detail::state : Detail::hash;
        rules_revision_ = head_["rules"].integer();
        schema_ = StateSchema::from_tree(head_["schema"]);
        if (!settings().is<Value::Object>()) throw InputError("it has no settings");
    });
}

// A kind of chunk that a later version added is passed over.
void Recording::index_chunks() {
    for (const Chunk& chunk : file_.chunks()) {
        const bool follows = chunk.first == last_tick() + one_tick && chunk.first <= chunk.last && chunk.last != never;
        const bool is_stretch = chunk.kind == ChunkKind::log || chunk.kind == ChunkKind::hashes;
        if (is_stretch && !follows) file_.fail_in(chunk, "its ticks do not follow those before it");
        if (chunk.kind == ChunkKind::map) map_chunks_.push_back(chunk);
        if (chunk.kind == ChunkKind::log) log_chunks_.push_back(chunk);
        if (chunk.kind == ChunkKind::snapshot) snapshot_chunks_.push_back(chunk);
        if (chunk.kind == ChunkKind::end && chunk.last != last_tick())
            file_.fail_in(chunk, "it ends at another tick than the hashes");
        if (chunk.kind != ChunkKind::hashes) continue;
        if (chunk.size != std::uint64_t{8} * ((chunk.last - chunk.first).n + 1))
            file_.fail_in(chunk, "it does not have a hash for each tick");
        if (detail_ == Detail::state && (log_chunks_.empty() || log_chunks_.back().last != chunk.last))
            file_.fail_in(chunk, "its log is missing");
        hash_chunks_.push_back(chunk);
    }
}

void Recording::decode(const Chunk& chunk, const std::function<void(const std::string&)>& read) const {
    const std::string bytes = file_.read(chunk);
    try {
        read(bytes);
    } catch (const InputError& problem) {
        file_.fail_in(chunk, problem.what());
    }
}

Value Recording::result() const {
    Value tree;
    if (!is_cut()) decode(file_.chunks().back(), [&](const std::string& bytes) { tree = parse_json(bytes); });
    return tree;
}

const Scenario& Recording::scenario() {
    if (scenario_) return *scenario_;
    MapSet maps;
    for (const Chunk& chunk : map_chunks_) {
        decode(chunk, [&](const std::string& bytes) {
            auto grid = std::make_shared<const Grid>(unpack_map(bytes));
            maps[map_label(*grid)] = grid;
        });
    }
    Diagnostics already_heard;
    return scenario_.emplace(load_resolved(settings(), std::move(maps), Origin::of(path().string()), already_heard));
}

std::uint64_t Recording::hash_at(Tick tick) {
    ensure(tick && tick <= last_tick(), "a hash is asked for within the recording");
    if (tick < cached_chunk_.first || tick > cached_chunk_.last) {
        cached_chunk_ = *chunk_reaching(hash_chunks_, tick);
        cached_hashes_ = file_.read(cached_chunk_);
    }
    return load_little_endian(&cached_hashes_[std::size_t{8} * (tick - cached_chunk_.first).n]);
}

const Chunk* Recording::snapshot_up_to(Tick tick) const {
    const auto after = chunk_reaching(snapshot_chunks_, tick + one_tick);
    return after == snapshot_chunks_.begin() ? nullptr : &*std::prev(after);
}

StateTable Recording::state_at(Tick tick) const {
    ensure(detail_ == Detail::state, "only a recording with changes has each tick's state");
    StateTable table(schema_);
    const auto apply = [&](const Chunk& chunk) {
        decode(chunk, [&](const std::string& bytes) {
            ColumnReader columns(bytes);
            for (std::size_t scene = 0; scene < schema_.scenes.size(); ++scene) {
                read_changes(columns, schema_, [&](const StoredChange& change) {
                    if (change.tick <= tick) table.apply(scene, change);
                });
            }
        });
    };
    const Chunk* snapshot = snapshot_up_to(tick);
    if (snapshot != nullptr) apply(*snapshot);
    const Tick next = (snapshot != nullptr ? snapshot->last : Tick{}) + one_tick;
    for (auto log = chunk_reaching(log_chunks_, next); log != log_chunks_.end() && log->first <= tick; ++log)
        apply(*log);
    return table;
}

void Recording::each_event_at(Tick tick, const std::function<void(std::size_t, const StoredEvent&)>& take) const {
    const auto log = chunk_reaching(log_chunks_, tick);
    if (log == log_chunks_.end()) return;
    decode(*log, [&](const std::string& bytes) {
        ColumnReader columns(bytes);
        for (std::size_t scene = 0; scene < schema_.scenes.size(); ++scene) {
            read_events(columns, [&](const StoredEvent& event) {
                if (event.tick == tick) take(scene, event);
            });
        }
    });
}

World Recording::simulate_to(Tick tick) {
    const Content& content = *scenario().content;
    World world(content, static_cast<std::uint64_t>(content.run.seed));
    if (const Chunk* snapshot = snapshot_up_to(tick)) {
        decode(*snapshot, [&](const std::string& bytes) { restore_snapshot(world, snapshot->last, bytes, schema_); });
    }
    run_quietly_to(world, tick);
    return world;
}

} // namespace npcsim
