#pragma once

// Turns a recording into the viewer's data. Each drawn field of each actor becomes a track: the ticks at which the
// field changed, and its new values. The viewer finds any tick by binary search, so playing backwards costs no more
// than playing forwards. cli/pages/viewer/scene_tracks.js reads the data.

#include "ops/reports/packing.hpp"
#include "ops/viewer/role_table.hpp"
#include "replay/recording/recording.hpp"

namespace npcsim {

/// The part of a recording that a page shows.
struct Excerpt {
    std::vector<std::string> scenes;
    Tick first;
    Tick last;
};

class ViewerTracks {
public:
    /// The recording must have `Detail::state`. Set `to_be_compared` if `mark_differences` will be called.
    ViewerTracks(Recording& recording, const Excerpt& excerpt, bool to_be_compared);

    /// Adds a track to each actor that says when the actor differs between the two runs, in any field, drawn or not.
    friend void mark_differences(ViewerTracks& a, ViewerTracks& b);

    [[nodiscard]] Value to_tree() const;

private:
    struct Track {
        Numbers ticks;
        Numbers values;
        std::int64_t length = 0;

        void add(Tick tick, std::int64_t value);
    };
    /// A hash of all of an actor's fields, from this tick on.
    struct DigestPoint {
        Tick tick;
        std::uint64_t digest = 0;
    };
    /// One actor's tracks, and the current state that they are built from.
    struct ActorTracks {
        std::unordered_map<std::uint64_t, FieldValues> records; // by record kind and key
        std::unordered_map<std::uint64_t, Track> tracks;        // by field and key
        std::vector<DigestPoint> digests_by_tick;
        Name spawn_template = Name::none;
    };
    /// One scene's actors and events.
    struct SceneTracks {
        std::unordered_map<ActorId, ActorTracks> actors;
        std::array<Numbers, 7> events; // columns: tick, kind, id, other, and three that depend on the kind
        std::int64_t event_count = 0;
    };

    void add(SceneTracks& scene_tracks, const StoredChange& change);
    void add(SceneTracks& scene_tracks, const StoredEvent& event);
    static void mark_differences(ActorTracks& a, ActorTracks& b);
    [[nodiscard]] Value scene_tree(const SceneTracks& scene_tracks, std::size_t scene, RoleTable& role_table) const;

    Recording& recording_;
    const History& history_;
    Excerpt excerpt_;
    bool to_be_compared_;
    /// By record kind and tag: the field's index among the drawn fields, or -1.
    std::vector<std::array<int, max_fields>> drawn_index_;
    std::vector<std::optional<SceneTracks>> scenes_; // by scene index; unset outside the excerpt
};

} // namespace npcsim
