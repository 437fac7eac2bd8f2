#pragma once

// What the viewer gets of a recording. Each field that it draws is a track: the ticks at which that field of one
// actor changed, and its values. So any tick is a search away, and playing backwards costs no more than forwards.
// cli/pages/viewer/film.js reads what this writes.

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
    /// The recording must have `Detail::state`. Only a film that is `to_be_compared` can be in `mark_differences`.
    ViewerTracks(Recording& recording, const Excerpt& excerpt, bool to_be_compared);

    /// Gives both films a track of when each actor differs from its twin, in any field, drawn or not.
    friend void mark_differences(ViewerTracks& a, ViewerTracks& b);

    [[nodiscard]] Value to_tree() const;

private:
    struct Track {
        Numbers ticks;
        Numbers values;
        std::int64_t length = 0;

        void add(Tick tick, std::int64_t value);
    };
    struct DigestPoint {
        Tick tick;
        std::uint64_t digest = 0;
    };
    /// All that is kept of one actor.
    struct ActorTracks {
        std::unordered_map<std::uint64_t, FieldValues> records; // by part and key
        std::unordered_map<std::uint64_t, Track> tracks;        // by field and key
        std::vector<DigestPoint> digests_by_tick;
        Name spawn_template = Name::none;
    };
    /// One scene.
    struct SceneTracks {
        std::unordered_map<ActorId, ActorTracks> actors;
        std::array<Numbers, 7> events; // tick, kind, id, other, word, and two numbers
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
    std::vector<std::array<int, max_fields>> drawn_; // by part and tag: the field's place among the drawn, or -1
    std::vector<std::optional<SceneTracks>> scenes_; // by scene
};

} // namespace npcsim
