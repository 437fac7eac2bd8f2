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
    /// Of the fields that are not drawn, only those that ever differ keep their tracks.
    friend void mark_differences(ViewerTracks& a, ViewerTracks& b);

    [[nodiscard]] Value to_tree();

private:
    struct Track {
        Numbers ticks;
        Numbers values;
        std::int64_t length = 0;

        void add(Tick tick, std::int64_t value);
        [[nodiscard]] bool equals(const Track& other) const;
    };
    /// A hash of all of an actor's fields, from this tick on.
    struct DigestPoint {
        Tick tick;
        std::uint64_t digest = 0;
    };
    /// One actor's tracks, and the current state that they are built from.
    struct ActorTracks {
        std::unordered_map<std::uint64_t, FieldValues> records; // by record kind and key
        std::unordered_map<std::uint64_t, Track> tracks;        // by field id and key
        std::vector<DigestPoint> digests_by_tick;
        Name spawn_template = Name::none;
    };
    /// An item, and the ticks for which it lay on the ground.
    struct ItemSpan {
        Tick from;
        Tick until = never;
        Item item{};
    };
    /// One scene's actors, items and events.
    struct SceneTracks {
        std::unordered_map<ActorId, ActorTracks> actors;
        std::vector<ItemSpan> items;
        std::map<std::pair<ActorId, std::uint32_t>, std::size_t> items_on_ground; // by dropper and number
        std::array<Numbers, 9> events; // columns: tick, kind, id, other, and five that depend on the kind
        std::int64_t event_count = 0;
    };

    void add(SceneTracks& scene_tracks, const StoredChange& change);
    void add(SceneTracks& scene_tracks, const StoredEvent& event);
    void add_item(SceneTracks& scene_tracks, const StoredChange& change) const;
    void add_identity(ActorTracks& actor_tracks, const StoredChange& change, const FieldValues& values);
    static void mark_differences(ActorTracks& a, ActorTracks& b);
    void drop_equal_tracks(ActorTracks& a, ActorTracks& b) const;
    [[nodiscard]] Value scene_tree(const SceneTracks& scene_tracks, std::size_t scene);

    Recording& recording_;
    const History& history_;
    Excerpt excerpt_;
    bool to_be_compared_;
    RoleTable role_table_;
    std::vector<bool> is_drawn_;                     // by field id
    std::vector<std::optional<SceneTracks>> scenes_; // by scene index; unset outside the excerpt
};

} // namespace npcsim
