#include "formats/sheet.hpp"

#include "core/error.hpp"
#include "formats/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace npcsim {
namespace {

/// "Attack Min", "attackMin" and "attack_min" are one header.
std::string squeezed(std::string_view header) {
    std::string result = lower_case(trimmed(header));
    std::erase_if(result, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.' || c == '\n'; });
    return result;
}

/// Our name for a header. Empty if it is none of ours.
std::string our_name(std::string_view header, const Columns& columns) {
    const std::string wanted = squeezed(header);
    for (const auto& [theirs, ours] : columns.renamed) {
        if (squeezed(theirs) == wanted) return ours;
    }
    const auto found = std::find_if(columns.known.begin(), columns.known.end(),
                                    [&](const std::string& name) { return squeezed(name) == wanted; });
    return found != columns.known.end() ? *found : "";
}

bool is_ignored(std::string_view header, const Columns& columns) {
    return std::any_of(columns.ignored.begin(), columns.ignored.end(),
                       [&](const std::string& name) { return squeezed(name) == squeezed(header); });
}

/// The column that a header looks like a slip for. Short names get no leeway: "mp" is no slip for "hp".
std::string nearly_ours(std::string_view header, const Columns& columns) {
    const std::string text = squeezed(header);
    for (const std::size_t edits : {1U, 2U}) {
        for (const std::string& name : columns.known) {
            const std::string ours = squeezed(name);
            const bool long_enough = edits == 1 ? std::max(text.size(), ours.size()) >= 3 : ours.size() >= 7;
            if (long_enough && text.size() < 2 * ours.size() && edit_distance(text, ours) <= edits) return name;
        }
    }
    return "";
}

std::size_t count_ours(const CsvRow& row, const Columns& columns) {
    const auto is_ours = [&](const std::string& cell) { return !our_name(cell, columns).empty(); };
    return static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_ours));
}

} // namespace

Sheet::Sheet(std::string bytes, Origin origin, const Columns& columns, Diagnostics& diagnostics)
    : origin_(std::move(origin)), csv_(parse_csv(decode_text(std::move(bytes), origin_), origin_)) {
    if (csv_.rows.empty()) fail(origin_, "the table is empty. It needs at least a header row.");
    // Titles may stand above the header, which is the early row with most of our names in it.
    constexpr std::size_t most_title_rows = 20;
    const auto searched_end =
        csv_.rows.begin() + static_cast<std::ptrdiff_t>(std::min(csv_.rows.size(), most_title_rows));
    const auto header_place = std::max_element(csv_.rows.begin(), searched_end, [&](const CsvRow& a, const CsvRow& b) {
        return count_ours(a, columns) < count_ours(b, columns);
    });
    const CsvRow header = *header_place;
    read_header(header, columns, diagnostics);
    csv_.rows.erase(csv_.rows.begin(), header_place + 1);
    std::erase_if(csv_.rows, [&](const CsvRow& row) { return row.cells == header.cells; });

    for (const CsvRow& row : csv_.rows) {
        if (row.cells.size() <= header.cells.size()) continue;
        fail(origin_of(row),
             fmt::format(
                 "the row has {} cells, but the header names {}. Put quotes round a value that has a '{}' in it.",
                 row.cells.size(), header.cells.size(), csv_.delimiter));
    }
}

void Sheet::read_header(const CsvRow& header, const Columns& columns, Diagnostics& diagnostics) {
    const Origin origin = origin_of(header);
    std::vector<std::string> foreign;
    for (std::size_t place = 0; place < header.cells.size(); ++place) {
        const std::string written(trimmed(header.cells[place]));
        if (written.empty() || is_ignored(written, columns)) continue;
        if (const std::string name = our_name(written, columns); !name.empty()) {
            if (!places_.emplace(name, place).second)
                fail(origin, fmt::format("two columns are both '{}'. Remove one.", name));
        } else if (const std::string near = nearly_ours(written, columns); !near.empty()) {
            fail(origin,
                 fmt::format("unknown column '{}'. Did you mean '{}'? If not, list it under ignore.", written, near));
        } else {
            foreign.push_back(written);
        }
    }
    const auto naming =
        std::find_if(columns.naming.begin(), columns.naming.end(), [&](const std::string& name) { return has(name); });
    if (naming == columns.naming.end()) {
        fail(origin,
             fmt::format("the header has no '{}' column to name the rows. Add it, or map yours to it with columns.",
                         columns.naming.front()));
    }
    naming_column_ = *naming;
    if (!foreign.empty()) {
        diagnostics.warn("tables have columns that are skipped", origin,
                         fmt::format("skipping columns that are not ours: {}", fmt::join(foreign, ", ")));
    }
}

std::string_view Sheet::exact_text(const CsvRow& row, std::string_view column) const {
    const auto place = places_.find(column);
    return place != places_.end() && place->second < row.cells.size() ? unguarded(row.cells[place->second])
                                                                      : std::string_view();
}

std::string Sheet::text(const CsvRow& row, std::string_view column) const {
    return std::string(trimmed(exact_text(row, column)));
}

std::string Sheet::number_text(const CsvRow& row, std::string_view column) const {
    try {
        return plain_number(exact_text(row, column), csv_.delimiter);
    } catch (const InputError& problem) {
        fail(origin_of(row), fmt::format("column '{}': {}", column, problem.what()));
    }
}

std::optional<std::int32_t> Sheet::number(const CsvRow& row, std::string_view column) const {
    const std::string written = number_text(row, column);
    if (written.empty()) return std::nullopt;
    const std::optional<std::int64_t> value = parse_integer(written);
    if (!value || *value != static_cast<std::int32_t>(*value)) {
        fail(origin_of(row), fmt::format("column '{}' must be a whole number of 32 bits, not \"{}\"", column, written));
    }
    return static_cast<std::int32_t>(*value);
}

} // namespace npcsim
