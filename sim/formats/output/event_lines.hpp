#pragma once

#include "engine/world.hpp"

#include <string>

namespace npcsim {

/// The events of the world's last stretch, without the notes, by tick and then by scene.
std::vector<std::pair<const Event*, const ScenePlan*>> events_in_order(const World& world);

/// Writes events as JSON Lines.
class EventLines {
public:
    explicit EventLines(const Content& content);

    /// A line for each of `events_in_order`.
    std::string lines(const World& world) const;
    void append(std::string& text, const Event& event, const ScenePlan& scene) const;

private:
    [[nodiscard]] std::string beyond_classic(const Event& event) const;

    const Content& content_;
    std::vector<std::string> scene_names_; // these and `names_` are JSON already
    std::map<Name, std::string> names_;
};

} // namespace npcsim
