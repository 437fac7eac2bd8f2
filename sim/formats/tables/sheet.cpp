#include "formats/tables/sheet.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"
#include "formats/tables/classic_headers.hpp"
#include "settings/name_index.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace npcsim {
namespace {

bool is_known(std::string_view name, const Columns& columns) {
    return std::find(columns.known.begin(), columns.known.end(), name) != columns.known.end();
}

/// Returns the classic header of which `header` looks like a typo, or null. The first letter must match, since "mpMax"
/// and "matkMin" are columns in their own right.
const ClassicHeader* misspelt_classic_header(std::string_view header, const Columns& columns) {
    const std::string text = normalised_header(header);
    for (const ClassicHeader& classic : classic_headers) {
        const std::string theirs = normalised_header(classic.theirs);
        if (theirs.size() >= 6 && text.starts_with(theirs.front()) && is_known(classic.ours, columns) &&
            text.size() <= theirs.size() + 1 && edit_distance(text, theirs) == 1)
            return &classic;
    }
    return nullptr;
}

std::size_t count_known(const CsvRow& row, const HeaderMatcher& matcher) {
    const auto names_column = [&](const std::string& cell) { return !matcher.known_column(cell).empty(); };
    return static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), names_column));
}

/// Says for each of the first `width` columns whether any row has something in it.
std::vector<bool> filled_columns(const std::vector<CsvRow>& rows, std::size_t width) {
    std::vector<bool> filled(width);
    for (const CsvRow& row : rows) {
        for (std::size_t place = 0; place < std::min(width, row.cells.size()); ++place)
            filled[place] = filled[place] || !trimmed(row.cells[place]).empty();
    }
    return filled;
}

/// Whether two neighbouring cells look like the halves of "1,200".
bool has_split_number(const CsvRow& row) {
    const auto are_halves = [](const std::string& a, const std::string& b) {
        return a.size() <= 3 && b.size() == 3 && parse_integer(a) && parse_integer(b);
    };
    return std::adjacent_find(row.cells.begin(), row.cells.end(), are_halves) != row.cells.end();
}

} // namespace

std::string normalised_header(std::string_view header) {
    std::string result = lower_case(trimmed(header));
    if (!is_ascii(result)) {
        for (const std::string_view wide_blank : {"\u00a0", "\u3000", "\u200b", "\ufeff"})
            result = without_any(result, wide_blank);
    }
    std::erase_if(result, [](char c) { return std::string_view(" _-.\r\n").find(c) != std::string_view::npos; });
    return result;
}

// Where headers clash, the first to be added wins.
HeaderMatcher::HeaderMatcher(const Columns& columns) : prefixes_(columns.prefixes) {
    for (const auto& [theirs, ours] : columns.renamed) known_.try_emplace(normalised_header(theirs), ours);
    for (const std::string& name : columns.known) known_.try_emplace(normalised_header(name), name);
    for (const auto& [theirs, ours] : classic_headers) {
        if (is_known(ours, columns)) known_.try_emplace(normalised_header(theirs), ours);
    }
    for (const std::string& header : columns.ignored) ignored_.insert(normalised_header(header));
}

std::string HeaderMatcher::known_column(std::string_view header) const {
    const auto found = known_.find(normalised_header(header));
    if (found != known_.end()) return found->second;
    header = trimmed(header);
    for (const std::string& prefix : prefixes_) {
        if (header.size() > prefix.size() && lower_case(header).starts_with(prefix))
            return prefix + std::string(trimmed(header.substr(prefix.size())));
    }
    return "";
}

// Short names get no leeway: "mp" is no typo of "hp".
std::string misspelt_column(std::string_view header, const Columns& columns) {
    const std::string text = normalised_header(header);
    for (const std::size_t edits : {1U, 2U}) {
        for (const std::string& name : columns.known) {
            if (std::count(columns.exact_only.begin(), columns.exact_only.end(), name) > 0) continue;
            const std::string ours = normalised_header(name);
            const bool long_enough = edits == 1 ? std::max(text.size(), ours.size()) >= 3 : ours.size() >= 7;
            if (long_enough && name != npc_type_column && text.size() < 2 * ours.size() &&
                edit_distance(text, ours) <= edits)
                return name;
        }
    }
    return "";
}

Sheet::Sheet(std::string bytes, Origin origin, const Columns& columns, Diagnostics& diagnostics)
    : Sheet(*std::make_unique<TableFile>(std::move(bytes), std::move(origin)), columns, diagnostics) {}

Sheet::Sheet(TableFile& file, const Columns& columns, Diagnostics& diagnostics) : origin_(file.origin()) {
    const HeaderMatcher matcher(columns);
    if (file.is_workbook()) {
        Worksheet worksheet = file.read_worksheet(columns.sheet, columns.default_sheet, diagnostics);
        origin_ = std::move(worksheet.origin);
        csv_.rows = std::move(worksheet.rows);
    } else {
        if (!columns.sheet.is_null()) fail(origin_, "this is no .xlsx workbook, so it has no sheets. Remove 'sheet'.");
        csv_ = parse_csv(decode_verbatim(file.bytes(), origin_).text, origin_,
                         [&](std::string_view cell) { return !matcher.known_column(cell).empty(); });
    }
    if (csv_.rows.empty()) fail(origin_, "the table is empty. It needs at least a header row.");
    // Title rows may stand above the header. The header is the early row with the most known column names in it.
    constexpr std::size_t max_title_rows = 20;
    const auto searched_end =
        csv_.rows.begin() + static_cast<std::ptrdiff_t>(std::min(csv_.rows.size(), max_title_rows));
    const auto header_place = std::max_element(csv_.rows.begin(), searched_end, [&](const CsvRow& a, const CsvRow& b) {
        return count_known(a, matcher) < count_known(b, matcher);
    });
    const CsvRow header = *header_place;
    csv_.rows.erase(csv_.rows.begin(), header_place + 1);
    std::erase_if(csv_.rows, [&](const CsvRow& row) { return row.cells == header.cells; });
    read_header(header, columns, matcher, diagnostics);
    if (!origin_.is(Source::Kind::workbook)) check_widths(header);
}

// An extra delimiter shifts every cell after it, even if only empty cells fall off the end of the row.
void Sheet::check_widths(const CsvRow& header) const {
    Diagnostics faults;
    const auto as_wide_as_header = [&](const CsvRow& row) { return row.spans.size() == header.spans.size(); };
    const bool may_hide_splits =
        csv_.delimiter == ',' &&
        (csv_.rows.size() == 1 || std::any_of(csv_.rows.begin(), csv_.rows.end(), as_wide_as_header));
    for (const CsvRow& row : csv_.rows) {
        // A row may have a note to the right of the table. A spreadsheet then pads the header to the same width.
        const bool overflows =
            row.cells.size() > header.cells.size() && (!as_wide_as_header(row) || has_split_number(row));
        const bool is_shifted = may_hide_splits && row.spans.size() > header.spans.size() && has_split_number(row);
        if (!overflows && !is_shifted) continue;
        faults.error(origin_of(row),
                     fmt::format("the row has {} cells, but the header names {}. Put quotes round a value that has a "
                                 "'{}' in it, or give the column a header.",
                                 overflows ? row.cells.size() : row.spans.size(), header.cells.size(), csv_.delimiter));
    }
    faults.stop_on_errors();
}

void Sheet::read_header(const CsvRow& header, const Columns& columns, const HeaderMatcher& matcher,
                        Diagnostics& diagnostics) {
    const Origin origin = origin_of(header);
    // These are what a byte order mark becomes in the Western and the Chinese code page. The rest of such a table is
    // garbled too.
    if (header.cells.front().starts_with("ï»¿") || header.cells.front().starts_with("锘"))
        fail(origin, "a spreadsheet opened this table in the wrong character set. Open the original as UTF-8.");
    Diagnostics faults;
    std::vector<std::string> unknown;
    const std::vector<bool> is_filled = filled_columns(csv_.rows, std::max(header.cells.size(), header.spans.size()));
    for (std::size_t place = 0; place < is_filled.size(); ++place) {
        const std::string written(place < header.cells.size() ? trimmed(header.cells[place]) : "");
        if (matcher.is_ignored(written)) continue;
        if (written.empty()) {
            if (is_filled[place]) unknown.push_back(fmt::format("{} (it has no header)", column_letters(place)));
        } else if (const std::string name = matcher.known_column(written); name.empty()) {
            unknown.push_back(written);
        } else if (const auto [first, is_new] = places_.emplace(name, place); !is_new) {
            faults.error(origin,
                         fmt::format("two columns are both '{}': '{}' and '{}'. Remove one, or list it under ignore.",
                                     name, trimmed(header.cells[first->second]), written));
        }
    }
    for (const std::string& written : unknown) {
        std::string near = misspelt_column(written, columns);
        const ClassicHeader* classic = misspelt_classic_header(written, columns);
        if (near.empty() && classic != nullptr && !has(classic->ours)) near = classic->theirs;
        if (near.empty()) continue;
        faults.error(origin, fmt::format("unknown column '{}'. Did you mean '{}'? If not, list it under ignore.",
                                         written, near));
    }
    faults.stop_on_errors();
    const auto naming =
        std::find_if(columns.naming.begin(), columns.naming.end(), [&](const std::string& name) { return has(name); });
    if (naming == columns.naming.end()) {
        fail(origin,
             fmt::format("the header has no '{}' column to name the rows. Add it, or map yours to it with columns.",
                         columns.naming.front()));
    }
    naming_column_ = *naming;
    if (!unknown.empty()) {
        diagnostics.warn("tables have columns that are skipped", origin,
                         fmt::format("skipping columns that are not ours: {}", fmt::join(unknown, ", ")));
    }
}

std::string_view Sheet::exact_text(const CsvRow& row, std::string_view column) const {
    const auto place = places_.find(column);
    if (place == places_.end() || place->second >= row.cells.size()) return {};
    for (const auto& [faulty, why] : row.faults) {
        if (faulty == place->second)
            fail(origin_of(row),
                 fmt::format("column '{}': cell {}{} {}", column, column_letters(faulty), row.line, why));
    }
    return unguarded(row.cells[place->second]);
}

std::string Sheet::text(const CsvRow& row, std::string_view column) const {
    return std::string(trimmed(exact_text(row, column)));
}

std::string Sheet::number_text(const CsvRow& row, std::string_view column) const {
    std::string_view written = trimmed(exact_text(row, column));
    if (column.ends_with("percent") && written.size() > 1 && written.ends_with('%')) written.remove_suffix(1);
    try {
        return plain_number(written, csv_.delimiter);
    } catch (const InputError& problem) {
        fail(origin_of(row), fmt::format("column '{}': {}", column, problem.what()));
    }
}

std::string Sheet::decimal_text(const CsvRow& row, std::string_view column) const {
    std::string_view written = trimmed(exact_text(row, column));
    if (column.ends_with("percent") && written.ends_with('%') && written.size() > 1) written.remove_suffix(1);
    try {
        return plain_decimal(written, csv_.delimiter);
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
