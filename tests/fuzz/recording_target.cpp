#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "ops/viewer/excerpt.hpp"
#include "replay/explain/diff.hpp"
#include "replay/explain/event_view.hpp"
#include "replay/explain/explain.hpp"
#include "replay/state/snapshot.hpp"
#include "replay/verify.hpp"
#include "support/sandbox.hpp"

#include <fmt/format.h>

#include <sstream>

namespace npcsim::fuzz {
namespace {

constexpr Tick snapshot_tick{8};
constexpr Tick last_recorded{16};

Path scratch_recording(const std::string& name) {
    static const testing::Sandbox folder;
    return folder.path(name);
}

/// Each part is a chunk, labelled with its kind and its ticks.
void write_chunks(const Path& path, const std::vector<InputPart>& parts) {
    ChunkWriter file(path);
    for (const InputPart& part : parts) {
        std::uint32_t kind = 0;
        Tick first;
        Tick last;
        std::istringstream(part.label) >> kind >> first.n >> last.n;
        file.write(ChunkKind{kind}, first, last, {part.bytes});
    }
    file.commit();
}

InputPart chunk_part(ChunkKind kind, Tick first, Tick last, std::string bytes) {
    return {fmt::format("{} {} {}", static_cast<std::uint32_t>(kind), first.n, last.n), std::move(bytes)};
}

/// Records a short run, with a snapshot sooner than a recorder would take one.
std::vector<InputPart> recorded_chunks(const Scenario& scenario, Detail detail, std::uint64_t seed, const Path& path) {
    const History history{scenario};
    Recorder recorder(path, history, detail, {});
    World world(*scenario.content, seed, {.tracking = recorder.tracking()});
    world.advance_to(snapshot_tick);
    recorder.add(world);
    const std::string snapshot = save_snapshot(world, history.schema()).bytes;
    world.advance_to(last_recorded);
    recorder.add(world);
    recorder.finish(world.hash(), Value::Object{{"kills", seed}});
    recorder.commit();

    const ChunkReader file(path);
    std::vector<InputPart> parts;
    for (const Chunk& chunk : file.chunks()) {
        if (chunk.kind == ChunkKind::hashes && chunk.last == snapshot_tick)
            parts.push_back(chunk_part(ChunkKind::snapshot, chunk.last, chunk.last, snapshot));
        parts.push_back(chunk_part(chunk.kind, chunk.first, chunk.last, file.read(chunk)));
    }
    return parts;
}

/// Reads a recording as `inspect` does, without running any rule. Returns one of its actors, if it has any.
ActorId read_through(Recording& recording) {
    const Tick last = recording.last_tick();
    recording.each_event(Tick{1}, last, [&](std::size_t, const StoredEvent& event) {
        event_text(show_event(event, recording.schema()), event.id);
    });
    static_cast<void>(recording.result());
    if (recording.detail() != Detail::state) return {};
    recording.each_change(Tick{1}, last, [](std::size_t, const StoredChange&) {});
    const StateTable state = recording.state_at(last);
    static_cast<void>(state.view("", std::nullopt));
    return state.actors().empty() ? ActorId{} : *state.actors().begin();
}

Path other_run() {
    static const Path path = [] {
        Path made = scratch_recording("other.npcr");
        write_chunks(made, recorded_chunks(small_scenarios().front().scenario, Detail::state, 99, made));
        return made;
    }();
    return path;
}

/// Does what `view` does with two recordings.
void view_side_by_side(Recording& recording, Recording& other) {
    ExcerptChooser chooser({}, Tick{1}, last_recorded);
    chooser.add(recording);
    chooser.add(other);
    const Excerpt excerpt = chooser.choose(std::int64_t{1} << 20);
    ViewerTracks tracks(recording, excerpt, true);
    ViewerTracks other_tracks(other, excerpt, true);
    mark_differences(tracks, other_tracks);
    static_cast<void>(tracks.to_tree());
}

/// An input is a list of chunks, or else the file's own bytes.
void run_recording(std::string_view input) {
    const Path path = scratch_recording("input.npcr");
    if (const std::vector<InputPart> parts = split_parts(input); !parts.empty()) write_chunks(path, parts);
    else write_file(path, input);
    Recording recording(path);
    if (!recording.last_tick() || recording.last_tick() > last_recorded) return;
    const ActorId actor = read_through(recording);
    if (!is_small(*recording.history().present.content)) return;
    first_mismatch(recording, recording.history(), {});
    const Tick last = recording.last_tick();
    explain_actor(recording, actor, std::min(snapshot_tick + one_tick, last), last, last, [](const ExplainedTick&) {});
    Recording other(other_run());
    diff_recordings(recording, other);
    if (recording.detail() == Detail::state) view_side_by_side(recording, other);
}

Seeds recording_seeds() {
    Seeds seeds;
    const Path path = scratch_recording("seed.npcr");
    for (const Loaded& loaded : small_scenarios()) {
        const Content& content = *loaded.scenario.content;
        if (content.actor_count() > 20) continue;
        const Detail detail = seeds.size() % 3 == 2 ? Detail::hash : Detail::state;
        seeds.push_back(join_parts(recorded_chunks(loaded.scenario, detail, content.run.seed, path)));
    }
    seeds.push_back(read_file(path));
    return seeds;
}

} // namespace

Target recording_target() { return {"recording", run_recording, recording_seeds}; }

} // namespace npcsim::fuzz
