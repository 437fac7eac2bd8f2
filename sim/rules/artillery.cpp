#include "rules/artillery.hpp"

#include "rules/hate/sides.hpp"

#include <array>

namespace npcsim {

Cell aim(const Scene& scene, const Actor& gun, int range, Rolls& rolls) {
    constexpr std::array<Cell, 4> corners{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    constexpr std::array corner_names{"enemies north-west", "enemies north-east", "enemies south-west",
                                      "enemies south-east"};
    const Trace trace = scene.trace(gun);
    const Rules& rules = scene.content.rules;

    Cell centre = gun.home;
    if (range >= trace.setting(rules.key, "aim_limit", rules.aim_limit)) return centre;
    for (; range > 1; range /= 2) {
        const int half = range / 2;
        const auto quadrant = [&](std::size_t i) { return centre + cell_at(corners[i].x * half, corners[i].y * half); };
        std::array<std::int64_t, corners.size()> counts{};
        std::int64_t total = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            each_valid_enemy(scene, gun, quadrant(i), half, [&](ActorHandle, const Actor&) { ++counts[i]; });
            total += trace.number(corner_names[i], counts[i]);
        }
        // The square holds the gun, or an enemy that the last round counted, so part of it is on the map.
        if (total == 0) return random_cell(Rect::around(centre, range, range).cut_to(scene.grid.bounds()), rolls);

        std::int64_t die = trace.die("quadrant", rolls.below(total));
        std::size_t chosen = 0;
        while (die >= counts[chosen]) die -= counts[chosen++];
        centre = quadrant(chosen);
    }
    return scene.grid.bounds().clamp(centre);
}

} // namespace npcsim
