// Times npcsim's path search against libtcod's A* and Boost.Graph's, on the same queries and without any cache.

#include "core/dice.hpp"
#include "formats/maps/moving_ai.hpp"
#include "space/path_finder.hpp"
#include "support/sandbox.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <fmt/format.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <chrono>

namespace npcsim::bench {
namespace {

/// Boost.Graph's A*. Between searches it resets only the vertices that the last search touched.
class BoostPeer {
public:
    explicit BoostPeer(const Grid& grid)
        : width_(grid.width()), cost_(cells(grid), far), estimate_(cells(grid), far), parent_(cells(grid)),
          colour_(cells(grid)) {
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<std::int64_t> lengths;
        for (Vertex vertex = 0; vertex < cells(grid); ++vertex) {
            for (Direction way = 0; way < direction_count && grid.is_open(cell_of(vertex)); ++way) {
                if (!grid.can_step(cell_of(vertex), cell_of(vertex) + steps[way])) continue;
                edges.emplace_back(vertex, vertex_of(cell_of(vertex) + steps[way]));
                lengths.push_back(is_diagonal(way) ? diagonal_cost : straight_cost);
            }
        }
        graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), lengths.begin(), cells(grid));
    }

    std::int64_t find(Cell from, Cell to) {
        for (const Vertex vertex : touched_)
            std::tie(cost_[vertex], estimate_[vertex], colour_[vertex]) = std::tuple(far, far, boost::white_color);
        touched_.clear();
        const auto remaining = [&](Vertex vertex) {
            const auto [few, many] =
                std::minmax({std::abs(cell_of(vertex).x - to.x), std::abs(cell_of(vertex).y - to.y)});
            return many * straight_cost + few * (diagonal_cost - straight_cost);
        };
        cost_[vertex_of(from)] = 0;
        estimate_[vertex_of(from)] = remaining(vertex_of(from));
        try {
            boost::astar_search_no_init(graph_, vertex_of(from), remaining, Visitor{{}, vertex_of(to), &touched_},
                                        parent_.data(), estimate_.data(), cost_.data(), get(boost::edge_bundle, graph_),
                                        colour_.data(), get(boost::vertex_index, graph_), std::less<>(), std::plus<>(),
                                        far, std::int64_t{0});
        } catch (const Arrived&) {
            return cost_[vertex_of(to)];
        }
        return -1;
    }

private:
    using Vertex = std::uint32_t;
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, std::int64_t,
                                                     boost::no_property, Vertex, Vertex>;
    struct Arrived {};
    struct Visitor : boost::default_astar_visitor {
        Vertex goal;
        std::vector<Vertex>* touched;

        void discover_vertex(Vertex vertex, const Graph&) const { touched->push_back(vertex); }
        void examine_vertex(Vertex vertex, const Graph&) const {
            if (vertex == goal) throw Arrived{}; // the library's way to stop
        }
    };
    static constexpr std::int64_t far = std::int64_t{1} << 60;

    static Vertex cells(const Grid& grid) { return grid.width() * grid.height(); }
    [[nodiscard]] Cell cell_of(Vertex vertex) const {
        return cell_at(static_cast<int>(vertex) % width_, static_cast<int>(vertex) / width_);
    }
    [[nodiscard]] Vertex vertex_of(Cell cell) const { return cell.y * width_ + cell.x; }

    int width_;
    Graph graph_;
    std::vector<std::int64_t> cost_;
    std::vector<std::int64_t> estimate_;
    std::vector<Vertex> parent_;
    std::vector<boost::default_color_type> colour_;
    std::vector<Vertex> touched_;
};

double seconds_for(const std::vector<PathQuery>& queries, auto&& find) {
    const auto start = std::chrono::steady_clock::now();
    for (const PathQuery& query : queries) find(query);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void race(const std::string& title, int target, const Grid& grid, const std::vector<PathQuery>& queries) {
    PathFinder finder;
    std::vector<Cell> path;
    BoostPeer boost_peer(grid);
    const std::unique_ptr<TCOD_Map, void (*)(TCOD_map_t)> map(TCOD_map_new(grid.width(), grid.height()),
                                                              TCOD_map_delete);
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x)
            TCOD_map_set_properties(map.get(), x, y, true, grid.is_open(cell_at(x, y)));
    }
    auto* const tcod_peer = TCOD_path_new_using_map(map.get(), 1.41421356F);
    for (const PathQuery& query : queries) {
        finder.find(grid, query.from, query.to, path);
        if (path_cost(path) != boost_peer.find(query.from, query.to)) throw std::runtime_error("the lengths differ");
    }
    std::array<std::array<double, 4>, 3> rounds{};
    for (auto& [ratio, ours, boost_time, tcod_time] : rounds) {
        ours = seconds_for(queries, [&](const PathQuery& query) { finder.find(grid, query.from, query.to, path); });
        boost_time = seconds_for(queries, [&](const PathQuery& query) { boost_peer.find(query.from, query.to); });
        tcod_time = seconds_for(queries, [&](const PathQuery& query) {
            TCOD_path_compute(tcod_peer, query.from.x, query.from.y, query.to.x, query.to.y);
        });
        ratio = std::min(boost_time, tcod_time) / ours;
    }
    TCOD_path_delete(tcod_peer);
    std::sort(rounds.begin(), rounds.end());
    const double micro = 1e6 / static_cast<double>(queries.size());
    fmt::print(
        "{:>11.2f}  times as fast: {} (target: at least {}); µs: ours {:.2f}, Boost.Graph {:.2f}, libtcod {:.2f}\n",
        rounds[1][0], title, target, rounds[1][1] * micro, rounds[1][2] * micro, rounds[1][3] * micro);
}

/// Generates rooms with doors, for use when the public maps are absent.
Grid generated_map() {
    BitPlane open(512, 512);
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) {
            if ((x % 32 != 0 || y % 32 == x / 32 * 7 % 31 + 1) && (y % 32 != 0 || x % 32 == y / 32 * 5 % 31 + 1))
                open.set(x, y);
        }
    }
    return Grid(std::move(open));
}

std::vector<PathQuery> random_queries(const Grid& grid, int radius, std::size_t count) {
    Rolls rolls(1);
    std::vector<PathQuery> queries;
    while (queries.size() < count) {
        const Cell from = grid.random_open(grid.bounds(), rolls);
        if (const std::optional<Cell> to = grid.random_reachable(from, from, radius, rolls))
            queries.push_back({from, *to});
    }
    return queries;
}

void measure_paths() {
    fmt::print("Paths, against the faster of two libraries\n");
    for (std::string name : {"brc202d", "AR0011SR"}) {
        const Path file = testing::shared_file("data/movingai/" + name + ".map");
        const bool is_real = std::filesystem::exists(file);
        const Grid grid = is_real ? parse_map(read_file(file), Origin::of(name)) : generated_map();
        const std::vector<PathQuery> all =
            is_real ? parse_queries(read_file(file.string() + ".scen"), grid, Origin::of(name))
                    : random_queries(grid, 512, 1000);
        std::vector<PathQuery> sample;
        for (std::size_t i = 0; i < all.size(); i += 8) sample.push_back(all[i]);
        if (!is_real) name = "made-up rooms (the Moving AI maps are absent)";
        race("long paths on " + name, 30, grid, sample);
        race("paths of up to 14 cells on " + name, 10, grid, random_queries(grid, 14, 2000));
        if (!is_real) return;
    }
}

} // namespace
} // namespace npcsim::bench

int main() {
    try {
        npcsim::bench::measure_paths();
        return 0;
    } catch (const std::exception& problem) {
        static_cast<void>(std::fputs(problem.what(), stderr));
        return 1;
    }
}
