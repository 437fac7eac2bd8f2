#pragma once

#include "engine/world.hpp"

#include <string>

namespace npcsim {

/// Writes events as JSON Lines.
class EventLines {
public:
    explicit EventLines(const Content& content);

    /// The events of the world's last stretch, by tick and then by scene.
    std::string lines(const World& world) const;

private:
    void append(std::string& text, const Event& event, const ScenePlan& scene) const;
    [[nodiscard]] std::string beyond_classic(const Event& event) const;

    const Content& content_;
    std::vector<std::string> scene_names_; // these and `names_` are JSON already
    std::map<Name, std::string> names_;
};

} // namespace npcsim
