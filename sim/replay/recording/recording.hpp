#pragma once

#include "replay/recording/recorder.hpp"
#include "replay/state/state_table.hpp"

namespace npcsim {

/// A recording, opened for reading. Every method throws InputError if the file is damaged.
class Recording {
public:
    /// Reading and simulating throw Cancelled once `cancel` is cancelled.
    explicit Recording(const Path& path, CancelToken cancel = {});

    [[nodiscard]] const Path& path() const { return file_.path(); }
    [[nodiscard]] Detail detail() const { return detail_; }
    [[nodiscard]] std::int64_t rules_revision() const { return rules_revision_; }
    [[nodiscard]] const StateSchema& schema() const { return schema_; }
    [[nodiscard]] const Value& settings() const { return head_["settings"]; }
    /// Where the run's inputs came from: see provenance.hpp.
    [[nodiscard]] const Value& source() const { return head_["source"]; }
    [[nodiscard]] std::int64_t tick_ms() const { return tick_ms_; }
    [[nodiscard]] std::vector<Tick> snapshot_ticks() const;
    [[nodiscard]] std::vector<Tick> branch_ticks() const;
    /// Whether the run stopped before its end. A cut recording is complete up to `last_tick`.
    [[nodiscard]] bool is_cut() const { return file_.chunks().back().kind != ChunkKind::end; }
    [[nodiscard]] Tick last_tick() const { return hash_chunks_.empty() ? Tick{} : hash_chunks_.back().last; }
    /// The run's ticks, hash and metrics. Null if the recording is cut.
    [[nodiscard]] Value result() const;

    /// The run's settings and maps, rebuilt from the recording alone.
    const History& history();

    /// The hash after `tick`. This is fast when ticks are asked for in order.
    std::uint64_t hash_at(Tick tick);

    /// The state after `tick`, from the nearest snapshot and the changes since. This needs `Detail::state`.
    [[nodiscard]] StateTable state_at(Tick tick) const;
    /// As `state_at`, for either detail. Without recorded changes it takes a snapshot of that tick, or else simulates.
    /// Returns nothing if the simulation does not give the recorded hash.
    std::optional<StateTable> find_state(Tick tick);
    /// Advances `state`, which is unset or is the state after `from`, to the later tick `to`. This needs
    /// `Detail::state`, or a snapshot at `to`.
    void bring_forward(std::optional<StateTable>& state, Tick from, Tick to) const;
    /// Calls `take(scene, change)` for the changes that build the state after `first` from an empty world, and then for
    /// every change up to `last`. This needs `Detail::state`.
    void each_change(Tick first, Tick last, const std::function<void(std::size_t, const StoredChange&)>& take) const;
    /// Calls `take(scene, event)` for the events of these ticks. Without `Detail::state` there are none.
    void each_event(Tick first, Tick last, const std::function<void(std::size_t, const StoredEvent&)>& take) const;

    /// Simulates to the end of `tick` from the nearest snapshot. Returns nothing if this build cannot load the
    /// recording's settings or state, or does not arrive at the recorded hash.
    std::optional<Playback> try_to_simulate_to(Tick tick, Tracking tracking = Tracking::none);

private:
    void read_head();
    void index_chunks();
    /// The last snapshot at or before `tick`. Null if there is none.
    [[nodiscard]] const Chunk* snapshot_up_to(Tick tick) const;
    /// Calls `read` with the chunk's bytes. An InputError from `read` is reported as damage to that chunk.
    void decode(const Chunk& chunk, const std::function<void(const std::string&)>& read) const;
    /// Calls `take(scene, change)` for the changes in a log or snapshot chunk that are later than `after`, up to
    /// `last`.
    void each_change_in(const Chunk& chunk, Tick after, Tick last, auto&& take) const;

    ChunkReader file_;
    CancelToken cancel_;
    Value head_;
    Detail detail_ = Detail::state;
    std::int64_t rules_revision_ = 0;
    std::int64_t tick_ms_ = 0;
    StateSchema schema_;
    std::vector<Chunk> map_chunks_;
    std::vector<Chunk> hash_chunks_;
    std::vector<Chunk> log_chunks_;
    std::vector<Chunk> snapshot_chunks_;
    std::optional<History> history_;
    Chunk cached_chunk_;
    std::string cached_hashes_;
};

} // namespace npcsim
