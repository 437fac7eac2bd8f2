#include "core/error.hpp"
#include "formats/io/files.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/maps/tiled.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "settings/numbers.hpp"
#include "space/path_finder.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

double length_of(const std::vector<Cell>& path) { return static_cast<double>(path_cost(path)) / straight_cost; }

Cell cell_option(const char* option, std::string_view text, const Grid& grid) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::optional<std::int64_t> x = parse_integer(trimmed(text.substr(0, comma)));
    const std::optional<std::int64_t> y = parse_integer(trimmed(text.substr(std::min(comma + 1, text.size()))));
    if (!x || !y) throw InputError(fmt::format("{} must be X,Y, such as 12,7, not '{}'", option, text));
    if (*x < 0 || *y < 0 || *x >= grid.width() || *y >= grid.height()) {
        throw InputError(
            fmt::format("{} {} is off the map, which is {} × {}", option, text, grid.width(), grid.height()));
    }
    return cell_at(static_cast<int>(*x), static_cast<int>(*y));
}

class PathCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_text("map", map_, "MAP", "A map in the Moving AI text format");
        arguments.text("--from", from_, "X,Y", "Where to start");
        arguments.text("--to", to_, "X,Y", "Where to go");
        arguments.text("--queries", queries_, "F.scen",
                       "Answer each query of a Moving AI file instead, one length a line");
        arguments.flag("--json", json_, "Print the answer as JSON");
    }

    ExitCode run() override {
        const bool has_ends = !from_.empty() && !to_.empty();
        if (queries_.empty() ? !has_ends : !from_.empty() || !to_.empty())
            throw InputError("give either --from and --to, or --queries");
        Diagnostics diagnostics;
        const Grid grid = read_any_map(map_, diagnostics);
        terminal_context().warn(diagnostics);
        if (has_ends) answer_one(grid);
        else answer_queries(grid);
        return ExitCode::fine;
    }

private:
    void answer_one(const Grid& grid) {
        const Cell from = cell_option("--from", from_, grid);
        const Cell to = cell_option("--to", to_, grid);
        const bool found = finder_.find(grid, from, to, path_);
        if (json_) {
            Value::List cells;
            for (const Cell cell : path_) cells.emplace_back(Value::List{cell.x, cell.y});
            print_json(Value::Object{{"reachable", found},
                                     {"length", found ? Value(length_of(path_)) : Value()},
                                     {"steps", found ? Value(path_.size() - 1) : Value()},
                                     {"path", cells}});
        } else if (found) {
            print_line(fmt::format("length {:.4f}, in {}", length_of(path_), counted(std::ssize(path_) - 1, "step")));
        } else if (grid.is_open(from) && grid.is_open(to)) {
            print_line("unreachable: no path joins the two cells");
        } else {
            print_line(fmt::format("unreachable: the {} is blocked", grid.is_open(from) ? "goal" : "start"));
        }
    }

    void answer_queries(const Grid& grid) {
        Value::List lengths;
        for (const PathQuery& query : parse_queries(read_file(queries_), grid, Origin::of(queries_))) {
            const bool found = finder_.find(grid, query.from, query.to, path_);
            if (json_) lengths.push_back(found ? Value(length_of(path_)) : Value());
            else print_line(found ? fmt::format("{:.4f}", length_of(path_)) : "unreachable");
        }
        if (json_) print_json(Value::Object{{"lengths", lengths}});
    }

    std::string map_;
    std::string from_;
    std::string to_;
    std::string queries_;
    bool json_ = false;
    PathFinder finder_;
    std::vector<Cell> path_;
};

} // namespace

CommandInfo path_info() {
    return {"path", "Say whether one cell can be reached from another, and how far it is",
            "npcsim path crypt.map --from 2,2 --to 40,12", std::make_unique<PathCommand>()};
}

} // namespace npcsim::cli
