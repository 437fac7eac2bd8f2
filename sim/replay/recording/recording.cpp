#include "replay/recording/recording.hpp"

#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "formats/maps/packed_map.hpp"
#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

/// Returns the first chunk that ends at or after `tick`.
auto chunk_reaching(const std::vector<Chunk>& chunks, Tick tick) {
    return std::partition_point(chunks.begin(), chunks.end(), [&](const Chunk& chunk) { return chunk.last < tick; });
}

void check_map_sizes(const ChunkReader& file, const std::vector<Chunk>& maps) {
    std::int64_t all_cells = 0;
    for (const Chunk& chunk : maps) {
        const std::int64_t cells =
            8 * std::max<std::int64_t>(std::int64_t{chunk.size} - 8, 0); // 8 bytes hold the map's size
        all_cells += cells;
        // Rows are padded to whole bytes, and a branch may have maps of its own.
        if (cells > max_map_side * max_map_side || all_cells > 2 * max_world_cells)
            file.fail_in(chunk, "it takes the maps over the limit of their size");
    }
}

void check_snapshot_order(const ChunkReader& file, const std::vector<Chunk>& snapshots) {
    Tick previous;
    for (const Chunk& chunk : snapshots) {
        if (chunk.last <= previous) file.fail_in(chunk, "its tick does not follow those before it");
        previous = chunk.last;
    }
}

} // namespace

Recording::Recording(const Path& path, CancelToken cancel) : file_(path, cancel), cancel_(cancel) {
    const auto cut_too_early = [&] {
        return InputError(
            fmt::format("{}: the recording is cut before its first tick. Record it again.", path.string()));
    };
    if (file_.chunks().empty()) throw cut_too_early();
    read_head();
    index_chunks();
    check_map_sizes(file_, map_chunks_);
    check_snapshot_order(file_, snapshot_chunks_);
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
        tick_ms_ = settings()["tick_ms"].integer();
        if (tick_ms_ < 1 || tick_ms_ > max_number) throw InputError("its tick_ms is out of range");
        const std::vector<Tick> branches = branch_ticks();
        if (std::adjacent_find(branches.begin(), branches.end(), std::greater_equal()) != branches.end())
            throw InputError("its branches are out of order");
    });
}

// A kind of chunk that a later version added is skipped.
void Recording::index_chunks() {
    for (const Chunk& chunk : file_.chunks()) {
        const bool follows = chunk.first == last_tick() + one_tick && chunk.first <= chunk.last && chunk.last != never;
        const bool is_segment = chunk.kind == ChunkKind::log || chunk.kind == ChunkKind::hashes;
        if (is_segment && !follows) file_.fail_in(chunk, "its ticks do not follow those before it");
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
    cancel_.throw_if_cancelled();
    const std::string bytes = file_.read(chunk);
    try {
        read(bytes);
    } catch (const InputError& problem) {
        file_.fail_in(chunk, problem.what());
    }
}

void Recording::each_change_in(const Chunk& chunk, Tick after, Tick last, auto&& take) const {
    decode(chunk, [&](const std::string& bytes) {
        ColumnReader columns(bytes);
        for (std::size_t scene = 0; scene < schema_.scenes.size(); ++scene) {
            read_changes(columns, schema_, [&](const StoredChange& change) {
                if (change.tick > after && change.tick <= last) take(scene, change);
            });
        }
    });
}

Value Recording::result() const {
    Value tree;
    if (!is_cut()) decode(file_.chunks().back(), [&](const std::string& bytes) { tree = parse_json(bytes); });
    return tree;
}

std::vector<Tick> Recording::snapshot_ticks() const {
    std::vector<Tick> ticks;
    for (const Chunk& chunk : snapshot_chunks_) {
        if (chunk.last <= last_tick()) ticks.push_back(chunk.last);
    }
    return ticks;
}

std::vector<Tick> Recording::branch_ticks() const {
    std::vector<Tick> ticks;
    if (head_["earlier"].is_null()) return ticks;
    for (const Value& epoch : head_["earlier"].list())
        ticks.push_back({capped_ticks(static_cast<std::uint64_t>(epoch["until"].integer()))});
    return ticks;
}

const History& Recording::history() {
    if (history_) return *history_;
    MapSet maps;
    for (const Chunk& chunk : map_chunks_) {
        decode(chunk, [&](const std::string& bytes) {
            auto grid = std::make_shared<const Grid>(unpack_map(bytes));
            maps[map_label(*grid)] = grid;
        });
    }
    Diagnostics ignored_diagnostics;
    const auto built = [&](const Value& tree) {
        return scenario_from_tree(tree, maps, Origin::of(path().string()), ignored_diagnostics);
    };
    History history{built(settings())};
    for (const Tick until : branch_ticks()) {
        const Value& epoch = head_["earlier"].list()[history.earlier.size()];
        history.earlier.push_back(
            {built(epoch["settings"]), until, std::strtoull(epoch["hash"].text().c_str(), nullptr, 16)});
        check_branch(*history.earlier.back().scenario.content, *history.present.content);
    }
    return history_.emplace(std::move(history));
}

std::uint64_t Recording::hash_at(Tick tick) {
    ensure(tick && tick <= last_tick(), "a hash is asked for within the recording");
    if (tick < cached_chunk_.first || tick > cached_chunk_.last) {
        cancel_.throw_if_cancelled();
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
    std::optional<StateTable> state;
    bring_forward(state, {}, tick);
    return std::move(*state);
}

std::optional<StateTable> Recording::find_state(Tick tick) {
    const Chunk* snapshot = snapshot_up_to(tick);
    if (detail_ == Detail::state || (snapshot != nullptr && snapshot->last == tick)) return state_at(tick);
    const std::optional<Playback> playback = try_to_simulate_to(tick);
    return playback ? std::optional(StateTable::of(playback->world())) : std::nullopt;
}

void Recording::bring_forward(std::optional<StateTable>& state, Tick from, Tick to) const {
    const auto apply = [&](const Chunk& chunk) {
        each_change_in(chunk, from, to,
                       [&](std::size_t scene, const StoredChange& change) { state->apply(scene, change); });
    };
    const Chunk* snapshot = snapshot_up_to(to);
    // A simulated state has this build's schema, so recorded changes are never applied to one.
    if (!state || detail_ == Detail::hash || (snapshot != nullptr && snapshot->last > from)) {
        state.emplace(schema_);
        from = {};
        if (snapshot != nullptr) {
            apply(*snapshot);
            from = snapshot->last;
        }
    }
    ensure(from == to || detail_ == Detail::state, "only a recording with changes has each tick's state");
    for (auto log = chunk_reaching(log_chunks_, from + one_tick);
         from < to && log != log_chunks_.end() && log->first <= to; ++log)
        apply(*log);
}

void Recording::each_change(Tick first, Tick last,
                            const std::function<void(std::size_t, const StoredChange&)>& take) const {
    const Chunk* snapshot = snapshot_up_to(first);
    const Tick known = snapshot != nullptr ? snapshot->last : Tick{};
    if (snapshot != nullptr) each_change_in(*snapshot, {}, last, take);
    for (auto log = chunk_reaching(log_chunks_, known + one_tick); log != log_chunks_.end() && log->first <= last;
         ++log)
        each_change_in(*log, known, last, take);
}

void Recording::each_event(Tick first, Tick last,
                           const std::function<void(std::size_t, const StoredEvent&)>& take) const {
    for (auto log = chunk_reaching(log_chunks_, first); log != log_chunks_.end() && log->first <= last; ++log) {
        decode(*log, [&](const std::string& bytes) {
            ColumnReader columns(bytes);
            for (std::size_t scene = 0; scene < schema_.scenes.size(); ++scene) {
                read_events(columns, [&](const StoredEvent& event) {
                    if (event.tick >= first && event.tick <= last) take(scene, event);
                });
            }
        });
    }
}

std::optional<Playback> Recording::try_to_simulate_to(Tick tick, Tracking tracking) {
    try {
        Playback playback(history(), {.tracking = tracking, .cancel = cancel_});
        if (const Chunk* snapshot = snapshot_up_to(tick))
            playback.restore(snapshot->last, file_.read(*snapshot), schema_);
        playback.skip_to(tick);
        if (playback.now() == tick && (!tick || playback.world().hash() == hash_at(tick))) return playback;
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the caller says what it cannot do
    }
    return std::nullopt;
}

} // namespace npcsim
