#pragma once

// Finds the parts of a map that no shortest path between two cells can enter. Without this, a search in a maze walks
// every side passage that is shorter than the way to its goal.
//
// The map is seen as a graph of its rows' runs of open cells. A *pocket* is a part of that graph whose only exit is one
// run. A path that enters a pocket and comes back is longer than the straight walk along that run. So a shortest path
// enters a pocket only if it ends there, and leaves a pocket only if it ends elsewhere.

#include "space/regions.hpp"

#include <optional>
#include <vector>

namespace npcsim {

class DeadEnds {
public:
    explicit DeadEnds(const Regions& regions);

    /// The two ends of a path, as `may_pass` needs them.
    struct Route {
        std::uint32_t from = 0; // the depth-first numbers of their runs
        std::uint32_t to = 0;
        std::uint32_t pocket = 0; // the smallest that holds both
    };

    [[nodiscard]] Route route(std::uint32_t from_run, std::uint32_t to_run) const;
    /// False only if no shortest path of the route has a cell in this run.
    [[nodiscard]] bool may_pass(const Route& route, std::uint32_t run) const;

    /// The first step of every shortest path between two connected cells, if dead ends leave only one. This takes no
    /// search, however long the path is.
    [[nodiscard]] std::optional<Cell> forced_step(const Regions& regions, Cell from, Cell to) const;

private:
    /// A depth-first search numbers the runs, so that the runs of a pocket have consecutive numbers.
    struct Pocket {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t exit = 0; // the number of the run that it hangs on

        [[nodiscard]] bool holds(std::uint32_t number) const { return number >= first && number < end; }
    };

    void search_from(const Regions& regions, std::uint32_t root, int y, std::uint32_t& next_number);

    std::vector<std::uint32_t> numbers_;   // by run, from 1
    std::vector<std::uint32_t> pocket_of_; // by number: the smallest pocket that holds the run
    std::vector<Pocket> pockets_;          // the first is the whole map
};

} // namespace npcsim
