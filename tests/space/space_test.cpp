#include "space/area_index.hpp"
#include "space/foot_search.hpp"
#include "space/line.hpp"
#include "space/path_finder.hpp"
#include "space/spatial_index.hpp"
#include "support/catch.hpp"
#include "support/random_world.hpp"

#include <queue>
#include <set>

namespace npcsim::testing::space_test {
namespace {

/// Dijkstra's algorithm, straight from the drawing: the cost to each cell, or -1.
std::vector<std::int64_t> costs_from(const Drawing& map, Cell start) {
    const int width = static_cast<int>(map[0].size());
    const auto open = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < std::ssize(map) && map[y][x] != '#';
    };
    std::vector<std::int64_t> costs(map.size() * width, -1);
    std::priority_queue<std::tuple<std::int64_t, int, int>> queue;
    for (queue.emplace(0, start.x, start.y); !queue.empty();) {
        const auto [negated, x, y] = queue.top();
        queue.pop();
        if (costs[y * width + x] >= 0) continue;
        costs[y * width + x] = -negated;
        for (const Cell step : steps) {
            if (!open(x + step.x, y + step.y) || !open(x + step.x, y) || !open(x, y + step.y)) continue;
            queue.emplace(negated - (step.x != 0 && step.y != 0 ? diagonal_cost : straight_cost), x + step.x,
                          y + step.y);
        }
    }
    return costs;
}

bool is_walk(const Grid& grid, const Cells& path, Cell from, Cell to) {
    const auto breaks = [&](Cell a, Cell b) { return distance(a, b) != 1 || !grid.can_step(a, b); };
    return path.front() == from && path.back() == to &&
           std::adjacent_find(path.begin(), path.end(), breaks) == path.end();
}

/// A plain breadth-first search, a cell at a time.
std::optional<Cell> first_met(const Grid& grid, Cell from, const std::function<bool(Cell)>& accept) {
    const Rect window = Rect::around(from, foot_search_radius, foot_search_radius);
    std::set<std::pair<int, int>> seen{{from.x, from.y}};
    for (std::queue<Cell> queue({from}); !queue.empty(); queue.pop()) {
        const Cell here = queue.front();
        if (accept(here)) return here;
        for (const int direction : {0, 2, 4, 6, 1, 3, 5, 7}) {
            const Cell next = here + steps[direction];
            if (window.contains(next) && grid.can_step(here, next) && seen.emplace(next.x, next.y).second)
                queue.push(next);
        }
    }
    return std::nullopt;
}

} // namespace

TEST_CASE("a search on foot finds the cell that a plain breadth-first search meets first") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Rolls rolls(seed);
        Drawing map(rolls.between(5, 70), std::string(rolls.between(5, 70), '.'));
        for (std::string& row : map) {
            for (char& cell : row) cell = rolls.below(10) < static_cast<std::int64_t>(seed % 4) ? '#' : '.';
        }
        const Grid grid = draw(map);
        const Cell from = grid.random_open(grid.bounds(), rolls);
        const auto near = [&] { return from + cell_at(rolls.between(-3, 3), rolls.between(-3, 3)); };
        const std::array shapes{Shape(near(), rolls.between(1, 30)),
                                cone(near(), rolls.between(1, 40), near(), 0, 200)};
        const auto is_outside = [&](Cell cell) { return !shapes[0].covers(cell) && !shapes[1].covers(cell); };
        const std::optional<Cell> expected = first_met(grid, from, is_outside);
        CHECK(nearest_on_foot(grid, from, is_outside) == expected);
        CHECK(nearest_outside(grid, from, shapes) == expected);
        found += expected && distance(from, *expected) > 5 ? 1 : 0;
    }
    CHECK(found > 30);
}

TEST_CASE("distance is the straight line rounded down") {
    for (const Cell step : steps) CHECK(distance({}, step) == 1);
    CHECK(distance({0, 0}, {3, 4}) == 5);
    CHECK(distance({0, 0}, {2, 2}) == 2);
    CHECK(distance({0, 0}, {8191, 8191}) == 11583);
    CHECK(within({0, 0}, {4, 4}, 5));
    CHECK_FALSE(within({0, 0}, {6, 0}, 5));
}

TEST_CASE("directions go clockwise from north") {
    CHECK(steps[0] == Cell{0, -1});
    CHECK(steps[2] == Cell{1, 0});
    for (Direction direction = 0; direction < direction_count; ++direction)
        CHECK(direction_to({}, steps[direction]) == direction);
    CHECK(direction_to({0, 0}, {10, 4}) == 2);
    CHECK(direction_to({0, 0}, {10, 5}) == 3);
}

TEST_CASE("a diagonal step needs both cells beside it open") {
    PathFinder finder;
    Cells path;
    REQUIRE(finder.find(draw({".#", ".."}), {0, 0}, {1, 1}, path));
    CHECK(path == Cells{{0, 0}, {0, 1}, {1, 1}});
    CHECK_FALSE(finder.find(draw({".#", "#."}), {0, 0}, {1, 1}, path));
    CHECK(path.empty());
}

TEST_CASE("paths are as short as Dijkstra's on random maps") {
    Rolls rolls(1);
    PathFinder finder;
    Cells path;
    for (int round = 0; round < 60; ++round) {
        // Maps are wide and tall in turn, so that scans cross their 56-cell word in both directions.
        const Drawing map = random_drawing(rolls, round % 2 == 0 ? 131 : 17, round % 2 == 0 ? 17 : 131,
                                           round % 6 * round % 6 + round / 2);
        const Grid grid = draw(map);
        const Cell from = grid.random_open(grid.bounds(), rolls);
        const std::vector<std::int64_t> costs = costs_from(map, from);
        for (int query = 0; query < 150; ++query) {
            const Cell to = random_cell(grid.bounds(), rolls);
            const std::int64_t cost = costs[to.y * grid.width() + to.x];
            REQUIRE(finder.find(grid, from, to, path) == (cost >= 0));
            if (cost < 0) continue;
            REQUIRE(path_cost(path) == cost);
            REQUIRE(is_walk(grid, path, from, to));
        }
    }
}

TEST_CASE("a path depends only on the map and its ends") {
    Rolls rolls(2);
    const Grid grid = draw(random_drawing(rolls, 80, 80, 20));
    PathFinder used;
    for (int query = 0; query < 200; ++query) {
        const Cell from = grid.random_open(grid.bounds(), rolls);
        const Cell to = grid.random_open(grid.bounds(), rolls);
        Cells first;
        Cells second;
        used.find(grid, from, to, first);
        PathFinder().find(grid, from, to, second);
        REQUIRE(first == second);
    }
}

TEST_CASE("only the passages between a path's ends are not dead ends") {
    const Grid grid = draw({".#.#.", //
                            ".#.#.", //
                            ".....", //
                            "#.#.#", //
                            "#...#"});
    const auto run = [&](int x, int y) { return grid.regions().run_at(cell_at(x, y)); };
    const DeadEnds& dead_ends = grid.dead_ends();
    const DeadEnds::Route across = dead_ends.route(run(0, 0), run(4, 0));
    for (const Cell cell : Cells{{0, 0}, {0, 1}, {2, 2}, {4, 1}, {4, 0}})
        CHECK(dead_ends.may_pass(across, run(cell.x, cell.y)));
    // The loop at the bottom has two ways in, but both are from one run.
    for (const Cell cell : Cells{{2, 0}, {2, 1}, {1, 3}, {3, 3}, {2, 4}})
        CHECK_FALSE(dead_ends.may_pass(across, run(cell.x, cell.y)));
    const DeadEnds::Route round_the_loop = dead_ends.route(run(1, 3), run(3, 3));
    CHECK((dead_ends.may_pass(round_the_loop, run(2, 2)) && dead_ends.may_pass(round_the_loop, run(2, 4))));
    CHECK_FALSE(dead_ends.may_pass(round_the_loop, run(0, 1)));
}

TEST_CASE("skipping dead ends changes no path") {
    // On so ragged a map a path finder soon skips dead ends, and a new one does not yet.
    Rolls rolls(5);
    for (const int percent_blocked : {30, 36, 40}) {
        const Grid grid = draw(random_drawing(rolls, 150, 150, percent_blocked));
        PathFinder used;
        for (int query = 0; query < 300; ++query) {
            const Cell from = grid.random_open(grid.bounds(), rolls);
            const Cell to = grid.random_reachable(from, from, 25, rolls).value_or(from);
            Cells pruned;
            Cells plain;
            used.find(grid, from, to, pruned);
            PathFinder().find(grid, from, to, plain);
            REQUIRE(pruned == plain);
        }
    }
}

TEST_CASE("a forced step is the step that a search finds") {
    Rolls rolls(7);
    int forced = 0;
    for (const int percent_blocked : {10, 30, 36, 40}) {
        const Grid grid = draw(random_drawing(rolls, 60, 60, percent_blocked));
        for (int query = 0; query < 100; ++query) {
            const Cell from = grid.random_open(grid.bounds(), rolls);
            const Cell to = grid.random_reachable(from, from, 25, rolls).value_or(from);
            Cells path;
            PathFinder().find(grid, from, to, path);
            for (std::size_t i = 0; i + 1 < path.size(); ++i) {
                const std::optional<Cell> step = grid.dead_ends().forced_step(grid.regions(), path[i], to);
                REQUIRE(step.value_or(path[i + 1]) == path[i + 1]);
                forced += step ? 1 : 0;
            }
        }
    }
    CHECK(forced > 500);
}

TEST_CASE("the area index finds exactly the rectangles that overlap") {
    Rolls rolls(6);
    const auto random_area = [&] {
        const Cell centre = random_cell({-20, -20, 300, 300}, rolls);
        const int largest = 1 << rolls.between(0, 8);
        const int half_width = rolls.between(0, largest);
        return Rect::around(centre, half_width, rolls.between(0, largest));
    };
    AreaIndex<std::size_t> index;
    std::vector<Rect> areas(200);
    for (std::size_t i = 0; i < areas.size(); ++i) index.set(i, areas[i] = random_area());
    for (std::size_t i = 0; i < areas.size(); i += 2) index.set(i, areas[i] = random_area());
    for (std::size_t i = 0; i < areas.size(); i += 3) {
        index.erase(i);
        areas[i] = {};
    }
    for (int query = 0; query < 300; ++query) {
        const Rect wanted = random_area();
        std::multiset<std::size_t> expected;
        for (std::size_t i = 0; i < areas.size(); ++i) {
            if (!areas[i].cut_to(wanted).empty()) expected.insert(i);
        }
        std::multiset<std::size_t> found;
        index.each_overlapping(wanted, [&](std::size_t i) { found.insert(i); });
        REQUIRE(found == expected);
    }
}

TEST_CASE("the nearest open cell is found across a ring of nearer corners") {
    // (0, 0) is on an earlier ring round (3, 3) than (7, 3), but further off.
    const Grid grid = draw({".#######", "########", "########", "#######."});
    CHECK(grid.nearest_open({3, 3}) == Cell{7, 3});
    CHECK(grid.nearest_open({1, 1}) == Cell{0, 0});
    CHECK_FALSE(draw({"##"}).nearest_open({0, 0}));
}

TEST_CASE("a random open cell is uniform even where few are open") {
    Drawing map(60, std::string(60, '#'));
    map[3][3] = map[50][7] = map[20][59] = '.';
    const Grid grid = draw(map);
    Rolls rolls(3);
    std::map<int, std::size_t> by_row;
    for (int i = 0; i < 1500; ++i) ++by_row[grid.random_open(grid.bounds(), rolls).y];
    CHECK(by_row.size() == 3);
    for (const int row : {3, 50, 20}) CHECK(is_likely(by_row[row], 1500, 1.0 / 3));
}

TEST_CASE("the vector range scan gives the bits of the plain one") {
    Rolls rolls(5);
    for (int round = 0; round < 2000; ++round) {
        const int side = round % 2 == 0 ? 12 : max_map_side;
        const Rect map{0, 0, side - 1, side - 1};
        CellGroup cells;
        for (Cell& cell : cells) cell = random_cell(map, rolls);
        const Cell centre = random_cell(map.grown(round % 2 == 0 ? 3 : max_radius), rolls);
        // Right at one cell's distance, or just beyond it.
        const int limit = squared_distance(centre, cells[round % 16]) + round / 16 % 2;
        REQUIRE(nearer_than(cells, centre, limit) == plain_nearer_than(cells, centre, limit));
        REQUIRE((nearer_than(cells, centre, limit) >> round % 16 & 1) == static_cast<unsigned>(round / 16 % 2));
    }
}

TEST_CASE("the cell after any cell of a line is the next of its walk") {
    Rolls rolls(6);
    const Rect map{0, 0, 24, 24};
    for (int round = 0; round < 300; ++round) {
        const Cell from = random_cell(map, rolls);
        const Line line(from, random_cell(map, rolls));
        std::map<std::pair<int, int>, Cell> next;
        line.walk([&](Cell a, Cell b) { return next.emplace(std::pair(a.x, a.y), b).second; });
        for (int i = 0; i < 25 * 25; ++i) {
            const auto found = next.find({i % 25, i / 25});
            const bool agrees = line.after(cell_at(i % 25, i / 25)) ==
                                (found != next.end() ? std::optional(found->second) : std::nullopt);
            if (!agrees) FAIL("round " << round << ", cell " << i);
        }
    }
    SUCCEED();
}

TEST_CASE("the spatial index finds what a scan of everybody finds") {
    Rolls rolls(4);
    const Rect map{0, 0, 99, 69};
    SpatialIndex index(100, 70, 400);
    Cells cells;
    for (ActorHandle handle = 0; handle < 400; ++handle)
        index.insert(handle, ActorId{1000 - handle}, cells.emplace_back(random_cell(map, rolls)));
    for (int query = 0; query < 300; ++query) {
        const Cell centre = random_cell(map, rolls);
        const int radius = rolls.between(0, 25);
        std::set<ActorHandle> expected;
        ActorHandle nearest_even = no_actor;
        for (ActorHandle handle = 0; handle < cells.size(); ++handle) {
            if (distance(centre, cells[handle]) > radius) continue;
            expected.insert(handle);
            // A higher handle has a lower id here, so it wins a tie.
            if (handle % 2 == 0 && (nearest_even == no_actor || squared_distance(centre, cells[handle]) <=
                                                                    squared_distance(centre, cells[nearest_even])))
                nearest_even = handle;
        }
        std::set<ActorHandle> found;
        index.each_within(centre, radius, [&](ActorHandle handle, Cell) { found.insert(handle); });
        REQUIRE(found == expected);
        REQUIRE(index.nearest(centre, radius, [](ActorHandle handle) { return handle % 2 == 0; }) == nearest_even);
    }
}

TEST_CASE("the nearest in a crowd is the nearest that is accepted and of those the lowest id") {
    Rolls rolls(3);
    SpatialIndex index(40, 40, 200);
    std::vector<Cell> cells;
    for (ActorHandle handle = 0; handle < 600; ++handle) {
        cells.push_back(handle % 3 == 0 ? random_cell({0, 0, 39, 39}, rolls)
                                        : cell_at(9, 9 + static_cast<int>(handle % 2) * 8));
        index.insert(handle, actor_id(1000 - handle), cells.back());
        const Cell centre = random_cell({0, 0, 19, 19}, rolls);
        const auto accept = [&](ActorHandle one) { return one % 7 != handle % 7; };
        ActorHandle expected = no_actor;
        for (ActorHandle one = 0; one <= handle; ++one) {
            const bool is_nearest = expected == no_actor ||
                                    squared_distance(centre, cells[one]) <= squared_distance(centre, cells[expected]);
            if (accept(one) && within(centre, cells[one], 12) && is_nearest) expected = one;
        }
        REQUIRE(index.nearest(centre, 12, accept) == expected);
    }
}

TEST_CASE("of equally near open cells the topmost wins even from a further ring") {
    // (3, 4) and (0, -5) away: both 5 cells.
    Drawing map(10, "####");
    map[0][0] = map[9][3] = '.';
    CHECK(draw(map).nearest_open({0, 5}) == Cell{0, 0});
}

} // namespace npcsim::testing::space_test
