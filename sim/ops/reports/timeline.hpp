#pragma once

#include "engine/world.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// When and where things happened in some runs of one scenario, which the metrics do not keep.
class Timeline {
public:
    /// Adds the world's last stretch.
    void add(const World& world);

    /// How many deaths and shells a scene has seen.
    [[nodiscard]] std::int64_t incidents_in(const std::string& scene) const;
    /// Sums over all the runs. It has heat maps only for these scenes.
    [[nodiscard]] Value to_tree(const std::vector<std::string>& scenes) const;

private:
    enum Series : std::uint8_t { kills, player_deaths, damage_dealt, damage_taken, leashes, shells, series_count };
    enum Layer : std::uint8_t { fallen_npcs, fallen_players, fallen_shells, layer_count };
    using Sums = std::array<std::int64_t, series_count>;

    struct Heat {
        int square = 1; // its side, in cells
        std::int64_t incidents = 0;
        std::array<std::map<std::pair<int, int>, std::int64_t>, layer_count> layers;

        void add(Layer layer, Cell cell);
    };

    void make_room_for(Tick tick);
    void add(const Event& event, const Content& content, Heat& heat);

    std::int64_t tick_ms_ = 1;
    Tick last_;
    std::uint32_t step_ticks_ = 1; // doubles as runs get longer
    std::vector<Sums> steps_;
    std::map<std::string, Heat> heat_;
    std::map<std::int64_t, std::int64_t> kill_ticks_;
};

/// The scenes where most happened, for all of these to show alike.
std::vector<std::string> eventful_scenes(const Content& content, std::span<const Timeline> timelines);

} // namespace npcsim
