#pragma once

#include "engine/world.hpp"

#include <map>
#include <string>

namespace npcsim {

/// The events of the world's last segment, without the notes, by tick and then by scene.
std::vector<std::pair<const Event*, const ScenePlan*>> events_in_order(const World& world);

/// Writes events as JSON Lines, with the members that event_table.hpp gives them.
class EventLines {
public:
    explicit EventLines(const Content& content);

    /// A line for each of `events_in_order`.
    [[nodiscard]] std::string lines(const World& world) const;
    void append(std::string& text, const Event& event, const ScenePlan& scene) const;

private:
    const Content& content_;
    // Names are quoted and escaped once, and not for each line.
    std::vector<std::string> scene_names_;
    std::map<Name, std::string> names_;
};

} // namespace npcsim
