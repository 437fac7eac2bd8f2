#pragma once

#include "replay/recording/recorder.hpp"
#include "replay/state/state_table.hpp"

namespace npcsim {

/// A recording, opened for reading. Whatever is wrong with it throws InputError.
class Recording {
public:
    /// Reading and simulating throw Cancelled once `cancel` is cancelled.
    explicit Recording(const Path& path, CancelToken cancel = {});

    [[nodiscard]] const Path& path() const { return file_.path(); }
    [[nodiscard]] Detail detail() const { return detail_; }
    [[nodiscard]] std::int64_t rules_revision() const { return rules_revision_; }
    [[nodiscard]] const StateSchema& schema() const { return schema_; }
    [[nodiscard]] const Value& settings() const { return head_["settings"]; }
    /// Where its inputs came from: see provenance.hpp.
    [[nodiscard]] const Value& source() const { return head_["source"]; }
    [[nodiscard]] std::int64_t tick_ms() const { return tick_ms_; }
    [[nodiscard]] std::vector<Tick> snapshot_ticks() const;
    [[nodiscard]] std::vector<Tick> branch_ticks() const;
    /// Whether its run stopped before the end. It is whole up to `last_tick`.
    [[nodiscard]] bool is_cut() const { return file_.chunks().back().kind != ChunkKind::end; }
    [[nodiscard]] Tick last_tick() const { return hash_chunks_.empty() ? Tick{} : hash_chunks_.back().last; }
    /// What `run --json` printed. Null if it is cut.
    [[nodiscard]] Value result() const;

    /// What it was run from, by the recording alone.
    const History& history();

    /// Fast for ticks in order.
    std::uint64_t hash_at(Tick tick);

    /// The state after `tick`, from the nearest snapshot and the changes since. It needs `Detail::state`.
    [[nodiscard]] StateTable state_at(Tick tick) const;
    /// The same for any detail: from a snapshot, or else by simulating, if that gives the recorded hash.
    std::optional<StateTable> find_state(Tick tick);
    /// Takes the state after `from`, if known, on to a later tick, which needs `Detail::state` or a snapshot.
    void bring_forward(std::optional<StateTable>& state, Tick from, Tick to) const;
    /// Calls `take(scene, change)` for changes that lead from nothing to the state after `first`, and then for all up
    /// to `last`. It needs `Detail::state`.
    void each_change(Tick first, Tick last, const std::function<void(std::size_t, const StoredChange&)>& take) const;
    /// Calls `take(scene, event)` for the events of these ticks. Without `Detail::state` there are none.
    void each_event(Tick first, Tick last, const std::function<void(std::size_t, const StoredEvent&)>& take) const;

    /// A world of this build, brought to the end of `tick` from the nearest snapshot. Nothing if this build cannot
    /// load the recording's settings or state, or does not come to the recorded hash.
    std::optional<Playback> try_to_simulate_to(Tick tick, Tracking tracking = Tracking::none);

private:
    void read_head();
    void index_chunks();
    /// Null if there is none that early.
    [[nodiscard]] const Chunk* snapshot_up_to(Tick tick) const;
    /// Calls `read(bytes)`, and blames the chunk for what that finds wrong.
    void decode(const Chunk& chunk, const std::function<void(const std::string&)>& read) const;
    /// Calls `take(scene, change)` for a log's or a snapshot's changes after one tick and up to another.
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
