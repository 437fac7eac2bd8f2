#pragma once

// Collects the data of a report's charts over time and of its heat maps. Metrics hold only totals, so these come from
// events.

#include "engine/world.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// When and where things happened, summed over some runs of one scenario.
class Timeline {
public:
    /// Adds the events of the world's last segment.
    void add(const World& world);

    /// The number of deaths and shells in a scene.
    [[nodiscard]] std::int64_t incidents_in(const std::string& scene) const;
    /// The sums over all the runs, as page data. Only the given scenes get heat maps.
    [[nodiscard]] Value to_tree(const std::vector<std::string>& scenes) const;

private:
    enum Series : std::uint8_t { kills, player_deaths, damage_dealt, damage_taken, leashes, shells, series_count };
    enum Layer : std::uint8_t { npc_death_layer, player_death_layer, shell_layer, layer_count };
    using Sums = std::array<std::int64_t, series_count>;

    struct HeatMaps {
        int square = 1; // the side of a square, in cells
        std::int64_t incidents = 0;
        std::array<std::map<std::pair<int, int>, std::int64_t>, layer_count> layers;

        void add(Layer layer, Cell cell);
    };

    void extend_to(Tick tick);
    void add(const Event& event, const Content& content, HeatMaps& heat);

    std::int64_t tick_ms_ = 1;
    Tick last_;
    std::uint32_t step_ticks_ = 1; // the ticks in one step of a chart, which doubles as runs get longer
    std::vector<Sums> steps_;
    std::map<std::string, HeatMaps> heat_;
    std::map<std::int64_t, std::int64_t> kill_ticks_; // by time to kill, in ticks: the number of kills
};

/// The scenes with the most deaths and shells over all these timelines, so that every variant shows the same scenes.
std::vector<std::string> eventful_scenes(const Content& content, std::span<const Timeline> timelines);

} // namespace npcsim
