#include "rules/artillery.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

#include <cmath>

namespace npcsim::testing::artillery_test {
namespace {

using enum EventKind;

using Point = std::pair<int, int>;
using Chances = std::map<Point, double>;

/// The exact distribution of aim(c, r), written from the rule's four steps and sharing no code with it.
struct ExactAim {
    int side;
    std::vector<Point> enemies;
    Chances chances{};

    void add(int x, int y, int r, double weight) {
        if (r <= 1 || r >= 20) {
            chances[{std::clamp(x, 0, side - 1), std::clamp(y, 0, side - 1)}] += weight;
            return;
        }
        const int h = r / 2;
        std::map<Point, double> counts;
        double total = 0;
        for (const Point& centre :
             {Point{x - h, y - h}, Point{x + h, y - h}, Point{x - h, y + h}, Point{x + h, y + h}}) {
            for (const auto& [ex, ey] : enemies) {
                if (std::floor(std::sqrt(std::pow(ex - centre.first, 2) + std::pow(ey - centre.second, 2))) > h)
                    continue;
                ++counts[centre];
                ++total;
            }
        }
        for (const auto& [centre, count] : counts) add(centre.first, centre.second, h, weight * count / total);
        if (total == 0) add_square(x, y, r, weight);
    }

    void add_square(int x, int y, int r, double weight) {
        std::vector<Point> square;
        for (int sy = std::max(y - r, 0); sy <= std::min(y + r, side - 1); ++sy) {
            for (int sx = std::max(x - r, 0); sx <= std::min(x + r, side - 1); ++sx) square.emplace_back(sx, sy);
        }
        for (const Point& cell : square) chances[cell] += weight / static_cast<double>(square.size());
    }
};

std::string gun_toml(Point gun, int range, const std::vector<Point>& enemies) {
    std::string toml = fmt::format("npc.1 = {{ kind = 'gun', attack_ms = 50, skills = ['shell'] }}\nskill.shell.range "
                                   "= {}\nspawn.wolf.at = [{}, {}]\n"
                                   "players.bait.count = 0\n",
                                   range, gun.first, gun.second);
    for (std::size_t i = 0; i < enemies.size(); ++i) {
        toml +=
            fmt::format("players.p{} = {{ hp = 9999999, at = [{}, {}] }}\n", i, enemies[i].first, enemies[i].second);
    }
    return toml;
}

/// Pearson's chi-squared over 20,000 shells, within five standard deviations of its mean.
void check_landing_cells(Point gun, int range, const std::vector<Point>& enemies) {
    constexpr std::uint32_t shells = 20'000;
    ExactAim exact{40, enemies};
    exact.add(gun.first, gun.second, range, 1);
    Chances seen;
    for (const Cell cell : Story(gun_toml(gun, range, enemies)).run_to(shells).cells(shell, wolf)) {
        if (!exact.chances.contains({cell.x, cell.y})) FAIL("a shell landed at " << cell.x << ", " << cell.y);
        ++seen[{cell.x, cell.y}];
    }
    double chi_squared = 0;
    for (const auto& [cell, chance] : exact.chances)
        chi_squared += std::pow(seen[cell] - shells * chance, 2) / (shells * chance);
    const auto freedom = static_cast<double>(exact.chances.size() - 1);
    REQUIRE(freedom >= 3);
    CHECK(chi_squared < freedom + 5 * std::sqrt(2 * freedom));
}

} // namespace

TEST_CASE("shells fit the exact distribution for a crowd at the centre", "[long]") {
    check_landing_cells({20, 20}, 16, {{20, 20}, {20, 20}, {21, 19}, {18, 22}, {23, 23}, {17, 17}, {26, 14}});
}

TEST_CASE("trap: shells fit the exact distribution for a crowd at a corner and never wrap", "[long]") {
    check_landing_cells({3, 2}, 13, {{0, 0}, {0, 0}, {1, 0}, {0, 2}, {3, 3}, {9, 7}});
    check_landing_cells({38, 39}, 19, {{39, 39}, {39, 36}, {33, 39}, {30, 30}});
}

TEST_CASE("trap: with nobody there shells are uniform over the square's cells on the map", "[long]") {
    check_landing_cells({20, 20}, 6, {});
    check_landing_cells({0, 39}, 9, {});
}

TEST_CASE("trap: a range of 0 or 1 or of aim_limit shells the gun's own cell") {
    for (const int range : {0, 1, 20})
        CHECK(Story(gun_toml({7, 7}, range, {{9, 9}})).run_to(5).cells(shell, wolf) == Cells(5, Cell{7, 7}));
    CHECK(Story(gun_toml({7, 7}, 20, {{19, 19}}) + "rules.aim_limit = 21").run_to(5).cells(shell, wolf) !=
          Cells(5, Cell{7, 7}));
}

TEST_CASE("a gun shells from its first tick and has no transitions") {
    Story story("npc.1 = { kind = 'gun', wander_radius = 5, skills = ['a', 'b'], hp = 99999 }\nskill = { a = { range = "
                "1, radius = 5 }, b = { range = 1, radius = 4 } }\n"
                "players.bait = { attack_range = 9, attack_max = 1 }" +
                commands({"0 1 attack target = 100"}));
    story.run_to(4000);
    CHECK(story.ticks(shell, wolf).front() == 1);
    CHECK(story.metric("shells") == Value(200));
    CHECK(story.states(wolf).empty());
    CHECK(story.ticks(move, wolf).empty());

    // Only the wider blast reaches the bait.
    const Texts skills = story.names(shell, wolf);
    const auto wide = std::count(skills.begin(), skills.end(), "a");
    CHECK(is_likely(wide, 200, 0.5));
    CHECK(story.metric("shell_hits") == Value(wide));
    CHECK(story.metric("shell_hit_rate") == Value(static_cast<double>(wide) / 200));
}

TEST_CASE("a gun neither counts nor hurts players in a safe zone") {
    Story story(gun_toml({20, 20}, 2, {{19, 19}, {21, 21}}) +
                "scene.yard.safe = [[19, 19, 1, 1]]\nskill.shell.radius = 9");
    CHECK(story.run_to(50).cells(shell, wolf) == Cells(50, Cell{21, 21}));
    CHECK(story.metric("damage_taken.players.p0") == Value(0));
}

} // namespace npcsim::testing::artillery_test
