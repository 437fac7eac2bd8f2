#pragma once

#include "engine/world.hpp"
#include "replay/history.hpp"
#include "replay/recording/columns.hpp"
#include "replay/state/state_schema.hpp"
#include "settings/link/scenario.hpp"

#include <future>

namespace npcsim {

/// `state` adds each tick's events and changed fields to the hashes and snapshots.
enum class Detail : std::uint8_t { state, hash };
constexpr auto words_for(Detail) { return words("state", "hash"); }

/// How many ticks to run between writes. It depends on nothing else, so that the file does not either.
Ticks segment_length(const Content& content, Detail detail);

/// Writes a recording as a run goes. What it has written can be read even if the run never ends. It packs and
/// compresses each stretch on a thread of its own while the next is simulated.
class Recorder {
public:
    /// `source` says where the inputs came from: see provenance.hpp.
    Recorder(const Path& path, const History& history, Detail detail, const Value& source);

    /// What the world must track for this recording.
    [[nodiscard]] Tracking tracking() const { return detail_ == Detail::state ? Tracking::changes : Tracking::hashes; }

    [[nodiscard]] Detail detail() const { return detail_; }

    /// Adds the world's last stretch. At `Detail::state` it takes the events and changes away.
    void add(World& world);
    void finish(std::uint64_t hash, const Value& metrics);
    /// Lets the finished recording take the place of any earlier file of its name.
    void commit() { file_.commit(); }

private:
    /// All that is written of one stretch, apart from the world, which goes on meanwhile.
    struct Segment {
        Tick first;
        Tick last;
        std::vector<SceneLog> logs;
        std::optional<Payload> snapshot;
        Payload hashes;
    };

    void write(const Segment& segment);
    /// Throws what the writing threw.
    void wait_for_writing();

    ChunkWriter file_;
    Detail detail_;
    StateSchema schema_;
    ColumnWriter columns_;
    Tick written_;
    Tick last_snapshot_;
    Segment segment_;
    std::future<void> writing_; // last, so that it ends before what it uses
};

/// Sixteen hexadecimal digits.
std::string format_hash(std::uint64_t hash);

} // namespace npcsim
