#include "formats/maps/moving_ai.hpp"

#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <array>

namespace npcsim {
namespace {

class Lines {
public:
    Lines(std::string bytes, const Origin& origin)
        : text_(decode_text(std::move(bytes), origin)), rest_(text_), origin_(origin) {}

    /// Returns the next line that is not blank, trimmed, or "" at the end of the file.
    std::string_view next() {
        while (!rest_.empty()) {
            ++number_;
            if (const std::string_view content = trimmed(take_line(rest_)); !content.empty()) return content;
        }
        return {};
    }

    [[noreturn]] void fail_here(std::string_view problem) const { fail(origin_.at(number_), problem); }

private:
    std::string text_;
    std::string_view rest_;
    const Origin& origin_;
    std::uint32_t number_ = 0;
};

std::vector<std::string_view> words_in(std::string_view line) {
    std::vector<std::string_view> found;
    while (!(line = trimmed(line)).empty()) {
        found.push_back(line.substr(0, line.find_first_of(" \t")));
        line.remove_prefix(found.back().size());
    }
    return found;
}

BitPlane read_map_header(Lines& lines) {
    int width = 0;
    int height = 0;
    while (true) {
        const std::vector<std::string_view> parts = words_in(lines.next());
        const std::string name = parts.empty() ? "" : lower_case(parts[0]);
        if (name == "map" && width != 0 && height != 0) return {width, height};
        if (name == "type") continue;
        if ((name != "width" && name != "height") || parts.size() != 2) {
            lines.fail_here("a map starts with the lines 'type octile', 'height N', 'width N' and 'map'");
        }
        const std::int64_t side = parse_integer(parts[1]).value_or(0);
        if (side < 1 || side > max_map_side)
            lines.fail_here(fmt::format("the {} must be from 1 to {}, not {}", name, max_map_side, parts[1]));
        (name == "width" ? width : height) = static_cast<int>(side);
    }
}

/// Maps a character to 1 if it is open terrain and to 0 if it is blocked. Any other character maps to 0x100, which
/// stays outside the byte that holds eight cells and so reveals the error.
constexpr std::array<std::uint16_t, 256> terrain = [] {
    std::array<std::uint16_t, 256> table{};
    table.fill(0x100);
    for (const char c : {'.', 'G', 'S'}) table[static_cast<unsigned char>(c)] = 1;
    for (const char c : {'@', 'O', 'T', 'W'}) table[static_cast<unsigned char>(c)] = 0;
    return table;
}();

void read_map_row(Lines& lines, BitPlane& open, int y) {
    const std::string_view row = lines.next();
    if (row.empty())
        lines.fail_here(fmt::format("the map is cut short: it has {} rows, but its height is {}", y, open.height()));
    const auto refuse_character = [&] {
        const std::size_t column = row.find_first_not_of(".GS@OTW");
        if (column == std::string_view::npos) return;
        const std::string shown = is_ascii(row.substr(column, 1)) ? fmt::format("'{}'", row[column]) : "that character";
        lines.fail_here(fmt::format("column {}: {} is no terrain. Open cells are . G S, and blocked ones @ O T W.",
                                    column + 1, shown));
    };
    if (row.size() != static_cast<std::size_t>(open.width())) {
        refuse_character();
        lines.fail_here(fmt::format("the row has {} cells, but the map's width is {}", row.size(), open.width()));
    }
    for (std::size_t x = 0; x < row.size(); x += 8) {
        unsigned bits = 0;
        unsigned shift = 0;
        const auto add = [&](char c) { bits |= unsigned{terrain[static_cast<unsigned char>(c)]} << shift++; };
        if (x + 8 <= row.size()) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < 8; ++i) add(row[x + i]);
        } else {
            for (const char c : row.substr(x)) add(c);
        }
        if (bits > 0xff) refuse_character();
        open.set_eight(static_cast<int>(x), y, static_cast<std::uint8_t>(bits));
    }
}

} // namespace

Grid parse_map(std::string bytes, const Origin& origin) {
    Lines lines(std::move(bytes), origin);
    BitPlane open = read_map_header(lines);
    for (int y = 0; y < open.height(); ++y) read_map_row(lines, open, y);
    if (!lines.next().empty()) lines.fail_here(fmt::format("the map has more rows than its height, {}", open.height()));
    return Grid(std::move(open));
}

std::vector<PathQuery> parse_queries(std::string bytes, const Grid& grid, const Origin& origin) {
    Lines lines(std::move(bytes), origin);
    std::vector<PathQuery> queries;
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
        const std::vector<std::string_view> parts = words_in(line);
        if (queries.empty() && lower_case(parts[0]) == "version") continue;
        if (parts.size() < 9)
            lines.fail_here("a query has nine fields: bucket, map, width, height, start x and y, goal x and y, length");
        // Fields are counted from the end, since the map's path may have spaces in it.
        const auto cell = [&](std::size_t from_end) {
            const std::string_view x_text = parts[parts.size() - from_end];
            const std::string_view y_text = parts[parts.size() - from_end + 1];
            const std::int64_t x = parse_integer(x_text).value_or(-1);
            const std::int64_t y = parse_integer(y_text).value_or(-1);
            if (x < 0 || y < 0 || x >= grid.width() || y >= grid.height()) {
                lines.fail_here(fmt::format("({}, {}) is off the map, which is {} × {}", x_text, y_text, grid.width(),
                                            grid.height()));
            }
            return cell_at(static_cast<int>(x), static_cast<int>(y));
        };
        queries.push_back({cell(5), cell(3)});
    }
    return queries;
}

std::string format_map(const Grid& grid) {
    std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) text += grid.is_open(cell_at(x, y)) ? '.' : '@';
        text += '\n';
    }
    return text;
}

} // namespace npcsim
