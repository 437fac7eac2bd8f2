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

/// How many ticks to run between writes. The length depends only on the content and the detail, so the same run always
/// gives the same file.
Ticks segment_length(const Content& content, Detail detail);

/// Writes a recording as a run goes. What has been written can be read even if the run never ends. Each segment is
/// packed and compressed on a separate thread while the next one is simulated.
class Recorder {
public:
    /// `source` says where the inputs came from: see provenance.hpp.
    Recorder(const Path& path, const History& history, Detail detail, const Value& source);

    /// What the world must track for this recording.
    [[nodiscard]] Tracking tracking() const { return detail_ == Detail::state ? Tracking::changes : Tracking::hashes; }

    [[nodiscard]] Detail detail() const { return detail_; }

    /// Adds the world's last segment. With `Detail::state`, this moves the events and changes out of the world.
    void add(World& world);
    void finish(std::uint64_t hash, const Value& metrics);
    /// Gives the finished recording its name, replacing any earlier file.
    void commit() { file_.commit(); }
    /// For committing the finished recording together with other outputs.
    [[nodiscard]] OutputFile& file() { return file_.file(); }

private:
    /// The data of one segment. It is held apart from the world, which runs on while the data is written.
    struct Segment {
        Tick first;
        Tick last;
        std::vector<SceneLog> logs;
        std::optional<Payload> snapshot;
        Payload hashes;
    };

    void write(const Segment& segment);
    /// Waits for the writing thread, and rethrows whatever that thread threw.
    void wait_for_writing();

    ChunkWriter file_;
    Detail detail_;
    StateSchema schema_;
    ColumnWriter columns_;
    Tick written_;
    Tick last_snapshot_;
    Segment segment_;
    std::future<void> writing_; // declared last, so that the thread ends before the other members are destroyed
};

/// Formats a hash as sixteen hexadecimal digits.
std::string format_hash(std::uint64_t hash);

} // namespace npcsim
