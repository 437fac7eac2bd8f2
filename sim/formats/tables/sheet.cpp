#include "formats/tables/sheet.hpp"

#include "core/error.hpp"
#include "formats/io/file_options.hpp"
#include "formats/tables/classic_headers.hpp"
#include "settings/name_index.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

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

/// Some tables start their header with a comment mark, as in "// ID". Elsewhere the mark switches a column off.
std::string_view without_comment_mark(std::string_view header) {
    return trimmed(header.substr(std::min(header.find_first_not_of("#/"), header.size())));
}

/// Some exporters keep a column's type or attributes in its header: "hp:int", "hp(int)", "hp#default=3".
std::string_view without_annotation(std::string_view header) {
    const std::size_t mark = header.find_first_of(":(|#&\n");
    if (mark == std::string_view::npos) return header;
    const std::string_view rest = trimmed(header.substr(mark + 1, header.find(')') - mark - 1));
    const bool is_attribute = (header[mark] == '#' || header[mark] == '&') && rest.find('=') != std::string_view::npos;
    return is_attribute || is_type_name(rest) ? header.substr(0, mark) : header;
}

bool is_naming(const std::string& column, const Columns& columns) {
    return std::find(columns.naming.begin(), columns.naming.end(), column) != columns.naming.end();
}

/// Returns the columns that are a header's lowest and highest value, such as "attack_min" and "attack_max", if any.
std::vector<std::string> range_columns(std::string_view header, const Columns& columns) {
    const std::string stem = normalised_header(header);
    if (!is_known(stem + "_min", columns) || !is_known(stem + "_max", columns)) return {};
    return {stem + "_min", stem + "_max"};
}

/// Parses "132.25" and "1,200.5", and also "132,25" if a comma may be the decimal mark.
std::optional<double> parse_real(std::string text, bool has_decimal_comma) {
    if (text.starts_with('+')) text.erase(0, 1);
    const std::size_t comma = text.rfind(',');
    if (comma != std::string::npos && text.find('.') == comma + 4) text = without_any(text, ",");
    else if (has_decimal_comma) std::replace(text.begin(), text.end(), ',', '.');
    double number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = problem == std::errc() && end == text.data() + text.size() && std::abs(number) < 1e18;
    return is_number ? std::optional(number) : std::nullopt;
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
    for (const auto& [theirs, ours] : columns.renamed) {
        std::vector<std::string>& names = known_[normalised_header(theirs)];
        if (std::find(names.begin(), names.end(), ours) == names.end()) names.push_back(ours);
    }
    for (const std::string& name : columns.known) known_.try_emplace(normalised_header(name), 1, name);
    for (const auto& [theirs, ours] : classic_headers) {
        if (is_known(ours, columns)) known_.try_emplace(normalised_header(theirs), 1, std::string(ours));
    }
    for (const std::string& header : columns.ignored) ignored_.insert(normalised_header(header));
}

std::vector<std::string> HeaderMatcher::known_columns(std::string_view header) const {
    for (const std::string_view name : {header, without_annotation(header)}) {
        const auto found = known_.find(normalised_header(name));
        if (found != known_.end() && (!name.empty() || header.empty())) return found->second;
    }
    header = trimmed(without_annotation(header));
    for (const std::string& prefix : prefixes_) {
        if (header.size() > prefix.size() && lower_case(header).starts_with(prefix))
            return {prefix + std::string(trimmed(header.substr(prefix.size())))};
    }
    return {};
}

std::string HeaderMatcher::known_column(std::string_view header) const {
    const std::vector<std::string> known = known_columns(header);
    return known.empty() ? "" : known.front();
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

Sheet::Sheet(TableFile& file, const Columns& columns, Diagnostics& diagnostics)
    : Sheet(file, columns, HeaderMatcher(columns), diagnostics) {}

Sheet::Sheet(TableFile& file, const Columns& columns, const HeaderMatcher& matcher, Diagnostics& diagnostics)
    : options_(columns.options),
      layout_(
          file, options_, columns.default_sheet,
          [&](std::string_view cell) {
              return !cell.empty() && (!matcher.known_column(cell).empty() ||
                                       is_naming(matcher.known_column(without_comment_mark(cell)), columns));
          },
          diagnostics) {
    const Origin origin = origin_of(layout_.header);
    // These are what a byte order mark becomes in the Western and the Chinese code page. The rest of such a table is
    // garbled too.
    if (layout_.header.at(0).starts_with("ï»¿") || layout_.header.at(0).starts_with("锘"))
        fail(origin, "a spreadsheet opened this table in the wrong character set. Open the original as UTF-8.");
    std::vector<std::string> unknown = match_columns(columns, matcher);
    check_unknown_headers(unknown, columns, matcher);
    choose_naming_column(columns);

    std::vector<bool> is_read(layout_.width());
    for (const auto& [name, place] : places_) is_read[place] = true;
    for (const std::size_t place :
         layout_.keep_data(place_of(naming_column_), is_read, options_, diagnostics, columns.stats)) {
        if (matcher.is_ignored(name_of_column(place, columns, matcher))) continue;
        const CellRange* merge = layout_.merge_at({layout_.header.line, place});
        unknown.push_back(fmt::format("{} ({})", column_letters(place),
                                      merge != nullptr ? "its header is part of the merged cell " + merge->text()
                                                       : "it has no header"));
    }
    if (!unknown.empty()) {
        diagnostics.warn("tables have columns that are skipped", origin,
                         fmt::format("skipping columns that are not ours: {}", fmt::join(unknown, ", ")));
    }
    if (!layout_.origin.is(Source::Kind::workbook) && layout_.header.line != 0) check_widths();
}

/// Returns the name by which `columns` and `ignore` know a column. "column C" names any, and "C" one with no header.
std::string Sheet::name_of_column(std::size_t place, const Columns& columns, const HeaderMatcher& matcher) const {
    const std::string letters = column_letters(place);
    std::string by_place = "column " + letters;
    if (matcher.is_ignored(by_place) || !matcher.known_column(by_place).empty()) return by_place;
    const std::string_view written = layout_.header.at(place);
    const bool is_mapped = columns.renamed.contains(std::string(written));
    if (place == 0 && !is_mapped && is_naming(matcher.known_column(without_comment_mark(written)), columns))
        return std::string(without_comment_mark(written));
    const bool has_letters =
        columns.renamed.contains(letters) ||
        std::find(columns.ignored.begin(), columns.ignored.end(), letters) != columns.ignored.end();
    if (!written.empty() || !has_letters) return std::string(written);
    const auto is_such_a_header = [&](const std::string& cell) {
        return normalised_header(cell) == lower_case(letters);
    };
    return std::any_of(layout_.header.cells.begin(), layout_.header.cells.end(), is_such_a_header) ? "" : letters;
}

std::vector<std::string> Sheet::match_columns(const Columns& columns, const HeaderMatcher& matcher) {
    Diagnostics faults;
    std::vector<std::string> unknown;
    // The name "" stands for the first column that has data but no header.
    bool seeks_unnamed = columns.renamed.contains("");
    const std::size_t width = layout_.width();
    for (std::size_t place = 0; place < width; ++place) {
        const std::string name = name_of_column(place, columns, matcher);
        const auto has_data = [&](const CsvRow& row) {
            return !row.at(place).empty() && !has_comment_mark(row.at(place));
        };
        if (name.empty() && !(seeks_unnamed && std::any_of(rows().begin(), rows().end(), has_data))) continue;
        seeks_unnamed = seeks_unnamed && !name.empty();
        if (matcher.is_ignored(name)) continue;
        const std::vector<std::string> known = matcher.known_columns(name);
        if (known.empty() && !has_comment_mark(name)) unknown.push_back(name);
        for (const std::string& column : known) {
            const auto [first, is_new] = places_.emplace(column, place);
            if (is_new) continue;
            faults.error(origin_of(layout_.header),
                         fmt::format("two columns are both '{}': '{}' and '{}'. Remove one, or list it under ignore, "
                                     "where \"column {}\" names the second.",
                                     column, layout_.header.at(first->second), name, column_letters(place)));
        }
    }
    faults.stop_on_errors();
    return unknown;
}

// A header one letter away from a missing column is an error. One that is further away only gets a hint, since
// "Function" is a word in its own right, and no typo of "faction".
void Sheet::check_unknown_headers(std::vector<std::string>& unknown, const Columns& columns,
                                  const HeaderMatcher& matcher) const {
    Diagnostics faults;
    for (std::string& written : unknown) {
        if (const std::vector<std::string> range = range_columns(written, columns); !range.empty()) {
            if (has(range.front()) || has(range.back())) continue;
            faults.error(origin_of(layout_.header),
                         fmt::format(R"(unknown column '{0}'. If it gives both {1} and {2}, say so: columns = )"
                                     R"({{ {3} = ["{1}", "{2}"] }}. If not, list it under ignore.)",
                                     written, range.front(), range.back(), toml_key(written)));
            continue;
        }
        std::string near = misspelt_column(written, columns);
        if (has(near) || (!near.empty() && has(matcher.known_column(near)))) continue;
        const ClassicHeader* classic = misspelt_classic_header(written, columns);
        if (near.empty() && classic != nullptr && !has(classic->ours)) near = classic->theirs;
        if (near.empty()) continue;
        if (edit_distance(normalised_header(written), normalised_header(near)) > 1) {
            written += fmt::format(" (unless it means {})", near);
            continue;
        }
        faults.error(
            origin_of(layout_.header),
            fmt::format("unknown column '{}'. Did you mean '{}'? If not, list it under ignore.", written, near));
    }
    faults.stop_on_errors();
}

void Sheet::choose_naming_column(const Columns& columns) {
    const auto naming =
        std::find_if(columns.naming.begin(), columns.naming.end(), [&](const std::string& name) { return has(name); });
    if (naming != columns.naming.end()) {
        naming_column_ = *naming;
        return;
    }
    std::size_t first = 0;
    while (first + 1 < layout_.width() && !rows().empty() && rows().back().at(first).empty()) ++first;
    const std::string_view header = layout_.header.at(first);
    fail(origin_of(layout_.header),
         fmt::format(R"(the header has no '{0}' column to name the rows. Add it, or map yours to it with columns, as )"
                     R"(in columns = {{ {1} = "{0}" }}. If this row is not the header, give header_row and first_row.)",
                     columns.naming.front(), header.empty() ? column_letters(first) : toml_key(header)));
}

std::vector<std::string> Sheet::columns_between(std::size_t first, std::size_t last) const {
    std::vector<std::string> names;
    for (const auto& [name, place] : places_) {
        if (place >= first && place <= last) names.push_back(name);
    }
    return names;
}

// An extra delimiter shifts every cell after it, even if only empty cells fall off the end of the row.
void Sheet::check_widths() const {
    const CsvRow& header = layout_.header;
    Diagnostics faults;
    const auto as_wide_as_header = [&](const CsvRow& row) { return row.spans.size() == header.spans.size(); };
    const bool may_hide_splits =
        layout_.delimiter == ',' &&
        (layout_.rows.size() == 1 || std::any_of(layout_.rows.begin(), layout_.rows.end(), as_wide_as_header));
    for (const CsvRow& row : layout_.rows) {
        // A row may have a note to the right of the table. A spreadsheet then pads the header to the same width.
        const bool overflows =
            row.cells.size() > header.cells.size() && (!as_wide_as_header(row) || has_split_number(row));
        const bool is_shifted = may_hide_splits && row.spans.size() > header.spans.size() && has_split_number(row);
        if (!overflows && !is_shifted) continue;
        faults.error(origin_of(row),
                     fmt::format("the row has {} cells, but the header names {}. Put quotes round a value that has a "
                                 "'{}' in it, or give the column a header.",
                                 overflows ? row.cells.size() : row.spans.size(), header.cells.size(),
                                 layout_.delimiter));
    }
    faults.stop_on_errors();
}

// A row's name is never unset, and with blank = ["0"] a cell on the map's edge still has both of its coordinates.
bool Sheet::is_unset(const CsvRow& row, std::string_view column) const {
    const auto is_blank = [&](std::string_view name) {
        return !has(name) || is_blank_value(unguarded(row.at(place_of(name))), options_.blanks);
    };
    if (options_.blanks.empty() || column == naming_column_) return false;
    return column == "x" || column == "y" ? is_blank("x") && is_blank("y") : is_blank(column);
}

std::string_view Sheet::exact_text(const CsvRow& row, std::string_view column) const {
    const auto place = places_.find(column);
    if (place == places_.end() || place->second >= row.cells.size() || is_unset(row, column)) return {};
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
    return scaled_text(row, column, options_.rounds || options_.scales.contains(column));
}

std::string Sheet::decimal_text(const CsvRow& row, std::string_view column) const {
    return scaled_text(row, column, true);
}

std::string Sheet::scaled_text(const CsvRow& row, std::string_view column, bool expects_fraction) const {
    std::string_view written = trimmed(exact_text(row, column));
    if (written.empty()) return "";
    const auto scale = options_.scales.find(column);
    const bool is_scaled = scale != options_.scales.end();
    if ((column.ends_with("percent") || is_scaled) && written.size() > 1 && written.ends_with('%'))
        written.remove_suffix(1);
    if (column.starts_with("stats.") && written.ends_with('%') && looks_like_number(written)) {
        fail(origin_of(row),
             fmt::format("column '{0}' holds {1}, which a stat could take in percent or as a share. Give "
                         "this table scale = {{ {2} = 1 }} for percent, or 0.01 for a share.",
                         column, written, toml_key(column.substr(column.find('.') + 1))));
    }
    std::string plain(written);
    try {
        // A workbook's number cell has no separators.
        if (!row.is_number(place_of(column)))
            plain = (expects_fraction ? plain_decimal : plain_number)(written, layout_.delimiter);
    } catch (const InputError& problem) {
        fail(origin_of(row), fmt::format("column '{}': {}", column, problem.what()));
    }
    const bool is_read_as_it_is = !is_scaled && plain.find(',') == std::string::npos;
    const std::optional<double> number = is_read_as_it_is ? std::nullopt : parse_real(plain, layout_.delimiter != ',');
    // A cell has 15 digits at most, so the last ones of its product are noise: 0.116666666666667 minutes are 7000 ms.
    if (number) return is_scaled ? fmt::format("{:.13g}", *number * scale->second) : fmt::format("{:.15g}", *number);
    if (is_scaled)
        fail(origin_of(row), fmt::format("column '{}' has a scale, so it must be a number, not \"{}\"", column, plain));
    return plain;
}

std::string Sheet::whole_text(const CsvRow& row, std::string_view column) const {
    std::string written = number_text(row, column);
    const std::optional<double> number = parse_integer(written) ? std::nullopt : parse_real(written, false);
    if (!number) return written;
    if (options_.rounds || *number == std::floor(*number)) return std::to_string(std::llround(*number));
    const std::string cell = layout_.origin.is(Source::Kind::workbook)
                                 ? "cell " + CellAddress{row.line, place_of(column)}.text()
                                 : "the cell";
    fail(origin_of(row),
         fmt::format("column '{}' must be a whole number, but {} holds {}. Round it there, or give this "
                     "table round = true.",
                     column, cell, text(row, column)));
}

std::optional<std::int32_t> Sheet::number(const CsvRow& row, std::string_view column) const {
    const std::string written = whole_text(row, column);
    if (written.empty()) return std::nullopt;
    const std::optional<std::int64_t> value = parse_integer(written);
    if (!value || *value != static_cast<std::int32_t>(*value)) {
        fail(origin_of(row), fmt::format("column '{}' must be a whole number of 32 bits, not \"{}\"", column, written));
    }
    return static_cast<std::int32_t>(*value);
}

} // namespace npcsim
