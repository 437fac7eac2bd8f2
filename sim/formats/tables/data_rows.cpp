// The part of `TableLayout` that tells the rows of data from descriptions, headings and rows that are switched off.

#include "formats/io/file_options.hpp"
#include "formats/tables/table_layout.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

namespace npcsim {
namespace {

bool is_listed_in(std::string_view words, std::string_view word) {
    return !word.empty() && word.find(' ') == std::string_view::npos &&
           words.find(fmt::format(" {} ", lower_case(word))) != std::string_view::npos;
}

/// Whether a cell says which programs get a column.
bool is_group_name(std::string_view cell) {
    std::string letters = lower_case(cell);
    std::erase_if(letters, [](char c) { return std::string_view(" ,|&/;+_-").find(c) != std::string_view::npos; });
    return is_listed_in(" c s e cs sc cse a b n all both none no client server common editor key allkey clientserver "
                        "serverclient required optional repeated 客户端 服务器 服务端 前端 后端 前后端 ",
                        letters);
}

/// Whether a cell is like tabtoy's "RepeatCheck:true".
bool is_column_setting(std::string_view cell) {
    const std::size_t colon = cell.find(':');
    return colon != std::string_view::npos && colon > 0 && is_ascii(cell.substr(0, colon));
}

/// Returns "types", "groups" or "settings" if most of a row's cells are such, and none is a number. Otherwise "".
std::string_view kind_by_words(const CsvRow& row) {
    if (count_cells(row, looks_like_number) > 0) return "";
    const std::size_t filled = count_filled(row) - count_cells(row, has_comment_mark);
    if (count_cells(row, is_type_name) * 2 > filled) return "types";
    if (count_cells(row, is_group_name) * 3 > filled * 2) return "groups";
    return count_cells(row, is_column_setting) * 2 > filled ? "settings" : "";
}

/// Says how many of the rows that follow a table's descriptions are no data, and why.
class DescriptionFinder {
public:
    /// `is_value` knows the words that may stand for a number.
    DescriptionFinder(std::span<const CsvRow> rows, std::size_t naming, HeaderTest is_value)
        : naming_(naming), is_value_(std::move(is_value)) {
        // The rows that have a number show which columns hold numbers.
        constexpr std::size_t sampled_rows = 100;
        for (const CsvRow& row : rows.first(std::min(rows.size(), sampled_rows))) {
            if (count_cells(row, looks_like_number) == 0 || is_labelled(row)) continue;
            data_names_.emplace(row.at(naming_));
            votes_.resize(std::max(votes_.size(), row.cells.size()));
            for (std::size_t place = 0; place < row.cells.size(); ++place) {
                const std::string_view cell = row.at(place);
                if (!cell.empty() && !has_comment_mark(cell)) votes_[place] += looks_like_number(cell) ? 1 : -1;
            }
        }
    }

    /// Returns "" for the first row of data. Rows must be given in order.
    std::string_view kind_of(const CsvRow& row) {
        if (has_labels_ && is_labelled(row)) return "settings";
        if (looks_like_number(row.at(naming_)) || count_cells(row, looks_like_number) > 0 || !row.faults.empty())
            return "";
        // In a table of lists, such as priorities, several rows of data have one name.
        if (!row.at(naming_).empty() && data_names_.contains(row.at(naming_))) return "";
        const std::string_view kind = kind_by_words(row);
        // A skill may be called "long" or "all", so one word alone proves nothing.
        if (!kind.empty() && (count_filled(row) > 1 || holds_numbers(naming_) || row.at(naming_).empty())) {
            has_labels_ = has_labels_ || (kind == "types" && lower_case(row.at(naming_)) == "type");
            follows_description_ = true;
            return kind;
        }
        return is_comment(row) ? "comments" : "";
    }

    /// Whether a row has no name, or has words where other rows have numbers.
    [[nodiscard]] bool is_doubtful(const CsvRow& row) const {
        if (holds_numbers(naming_) || row.at(naming_).empty()) return !looks_like_number(row.at(naming_));
        std::size_t words = 0;
        for (std::size_t place = 0; place < row.cells.size(); ++place)
            words += holds_numbers(place) && !row.at(place).empty() && !looks_like_number(row.at(place)) ? 1 : 0;
        return row.faults.empty() && words > count_cells(row, looks_like_number);
    }

    /// Whether a row is one word among numbered rows, such as "Forest" over a part of the table, or "END".
    [[nodiscard]] bool is_heading(const CsvRow& row) const {
        const std::string_view name = row.at(naming_);
        return holds_numbers(naming_) && !name.empty() && !looks_like_number(name) && !name.starts_with('#') &&
               row.faults.empty() && count_filled(row) == 1;
    }

private:
    /// NoahGameFrame's rows of settings have these labels where the ids are.
    [[nodiscard]] bool is_labelled(const CsvRow& row) const {
        return is_listed_in(
            " public private save cache ref force upload view index savetype saveinterval relationvalue "
            "desc default ",
            row.at(naming_));
    }

    [[nodiscard]] bool holds_numbers(std::size_t place) const { return place < votes_.size() && votes_[place] > 0; }

    /// A row of comments has words in the columns of numbers. So has a row with a text id and formulas or a typo, and
    /// losing that row would be worse than asking for `first_row`.
    [[nodiscard]] bool is_comment(const CsvRow& row) const {
        std::size_t words = 0;
        bool is_translated = false;
        bool has_formula = false;
        bool has_phrase = false;
        for (std::size_t place = 0; place < row.cells.size(); ++place) {
            const std::string_view cell = row.at(place);
            if (!holds_numbers(place) || cell.empty() || is_value_(cell)) continue;
            ++words;
            is_translated = is_translated || !is_ascii(cell);
            has_phrase = has_phrase || cell.find(' ') != std::string_view::npos;
            has_formula = has_formula || cell.find_first_of("*+-^/%(.<>=") != std::string_view::npos;
        }
        const std::string name = lower_case(row.at(naming_));
        const bool names_column = is_listed_in(" id key name 名字 名称 序号 主键 ", name) || name.ends_with("编号") ||
                                  name.ends_with(" id") || (!is_ascii(name) && name.ends_with("id"));
        if (names_column && (words > 0 || follows_description_)) return true;
        if (holds_numbers(naming_) && !name.empty())
            return follows_description_ || !is_ascii(name) || (!has_formula && (words > 1 || is_translated));
        return !has_formula && (words > 1 || has_phrase || (is_translated && follows_description_));
    }

    std::size_t naming_;
    HeaderTest is_value_;
    std::vector<int> votes_;                        // for each column, the numbers in it less the other cells
    std::set<std::string, std::less<>> data_names_; // of the rows that have a number
    bool has_labels_ = false;
    bool follows_description_ = false;
};

/// Finds the # that switches a row off.
class MarkFinder {
public:
    MarkFinder(const CsvRow& header, const std::vector<CsvRow>& rows, std::size_t naming)
        : header_(header), naming_(naming),
          first_column_is_data_(
              std::all_of(rows.begin(), rows.end(), [](const CsvRow& row) { return has_comment_mark(row.at(0)); })) {
        for (std::size_t place = 0; place < header.cells.size(); ++place) {
            if (is_listed_in(" # ## ##var ", header.at(place))) marker_column_ = place;
        }
    }

    [[nodiscard]] bool is_off(const CsvRow& row) const {
        if (marker_column_ && marker_column_ != naming_ && has_comment_mark(row.at(*marker_column_))) return true;
        for (std::size_t place = 0; place <= naming_; ++place) {
            const std::string_view cell = row.at(place);
            if (!has_comment_mark(cell)) continue;
            const bool is_marker_column = header_.at(place).empty() || has_comment_mark(header_.at(place));
            if (place != naming_ && (is_marker_column || cell == "#" || cell == "##")) return true;
            if (is_value(cell)) continue;
            if (place == naming_ || (place == 0 && !first_column_is_data_)) return true;
        }
        return false;
    }

private:
    /// A spreadsheet's errors, a number too wide for its column, and a colour all start with #.
    static bool is_value(std::string_view cell) {
        const bool is_colour = (cell.size() == 7 || cell.size() == 9) && !parse_integer(cell.substr(1)) &&
                               cell.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
        return is_colour || is_listed_in(" #n/a #ref! #value! #div/0! #name? #num! #null! #spill! #calc! ", cell) ||
               (cell.size() > 2 && cell.find_first_not_of('#') == std::string_view::npos);
    }

    const CsvRow& header_;
    std::size_t naming_;
    bool first_column_is_data_;
    std::optional<std::size_t> marker_column_; // one that its header calls so, wherever it stands
};

/// Gathers what was skipped, for one note.
class SkippedParts {
public:
    explicit SkippedParts(const Origin& origin) : unit_(origin.is(Source::Kind::workbook) ? "row" : "line") {}

    void add_row(std::string_view kind, std::uint32_t line) {
        auto entry = std::find_if(rows_.begin(), rows_.end(), [&](const auto& one) { return one.first == kind; });
        if (entry == rows_.end()) entry = rows_.insert(entry, {kind, {}});
        entry->second.push_back(line);
    }
    void add_column(std::size_t place, std::string_view label) {
        columns_.push_back(fmt::format("column {} ({})", column_letters(place), label));
    }

    void report(const Origin& origin, Diagnostics& diagnostics) const {
        constexpr std::size_t most = 8;
        std::vector<std::string> parts;
        for (const auto& [kind, lines] : rows_) {
            const std::size_t shown = std::min(lines.size(), most);
            parts.push_back(fmt::format(
                "{}{} {}{} ({})", unit_, lines.size() > 1 ? "s" : "", fmt::join(std::span(lines).first(shown), ", "),
                lines.size() > shown ? fmt::format(" and {} more", lines.size() - shown) : "", kind));
        }
        parts.insert(parts.end(), columns_.begin(), columns_.end());
        if (!parts.empty()) diagnostics.note(origin, fmt::format("skipping {}", fmt::join(parts, "; ")));
    }

private:
    std::string_view unit_;
    std::vector<std::pair<std::string_view, std::vector<std::uint32_t>>> rows_;
    std::vector<std::string> columns_;
};

/// Luban marks with * a column whose list goes on in the following rows, which have no id.
bool continues_list(const CsvRow& header, const CsvRow& row, std::size_t naming) {
    if (!row.at(naming).empty()) return false;
    bool is_in_list = false;
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
        if (!header.at(place).empty()) is_in_list = header.at(place).starts_with('*');
        if (!is_in_list && !row.at(place).empty()) return false;
    }
    return true;
}

bool has_data_in(const CsvRow& row, const std::vector<bool>& is_read) {
    for (std::size_t place = 0; place < std::min(is_read.size(), row.cells.size()); ++place) {
        if (is_read[place] && !row.at(place).empty()) return true;
    }
    return false;
}

/// Names the columns that are skipped on purpose, and returns the other filled ones that have no header.
std::vector<std::size_t> unlabelled_columns(const TableLayout& table, const std::vector<bool>& is_read,
                                            SkippedParts& skipped) {
    std::vector<bool> is_filled(std::max(table.header.cells.size(), table.header.spans.size()));
    for (const CsvRow& row : table.rows) {
        for (std::size_t place = 0; place < std::min(is_filled.size(), row.cells.size()); ++place)
            is_filled[place] = is_filled[place] || !row.at(place).empty();
    }
    std::vector<std::size_t> unlabelled;
    for (std::size_t place = 0; place < is_filled.size(); ++place) {
        if (!is_filled[place] || (place < is_read.size() && is_read[place])) continue;
        if (has_comment_mark(table.header.at(place))) skipped.add_column(place, table.header.at(place));
        if (!table.header.at(place).empty()) continue;
        const auto label = std::find_if(table.descriptions.rbegin(), table.descriptions.rend(), [&](const CsvRow& row) {
            return row.line > table.header.line && !row.at(place).empty();
        });
        // ET says to the left of a row's id whether the client or the server gets the row.
        const auto names_group = [&](const CsvRow& row) {
            return row.at(place).empty() || is_listed_in(" c s cs ", row.at(place));
        };
        const bool shares_header = table.merge_at({table.header.line, place}) != nullptr;
        if (label != table.descriptions.rend() && !shares_header) skipped.add_column(place, label->at(place));
        else if (std::ranges::all_of(table.rows, names_group)) skipped.add_column(place, "groups");
        else unlabelled.push_back(place);
    }
    return unlabelled;
}

} // namespace

bool is_type_name(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of("([]*!"), cell.size()));
    const std::size_t length = std::min(cell.find_first_of("0123456789[]<(#&,?!:=|_;@"), cell.size());
    return cell.starts_with("repeated ") ||
           is_listed_in(
               " int uint sint integer long ulong short ushort byte sbyte float double decimal number num fixed "
               "bool boolean string str text char varchar list array map dict set table enum json object "
               "vector datetime lang i u f 整数 整型 整形 数字 数值 浮点 浮点数 小数 字符串 文本 布尔 数组 ",
               trimmed(cell.substr(0, length)));
}

std::vector<std::size_t> TableLayout::keep_data(std::size_t naming, const std::vector<bool>& is_read,
                                                const TableOptions& options, Diagnostics& diagnostics,
                                                const std::vector<std::string>& stats) {
    SkippedParts skipped(origin);
    for (const CsvRow& row : descriptions) skipped.add_row("above the header", row.line);
    fill_merges_across(is_read);
    const MarkFinder marks(header, rows, naming);
    DescriptionFinder finder(rows, naming, [&](std::string_view cell) {
        return is_blank_value(cell, options.blanks) || std::ranges::count(stats, cell) > 0;
    });
    std::size_t guesses_left = options.first_row ? 0 : max_description_rows;
    bool has_data_begun = false;
    std::erase_if(rows, [&](const CsvRow& row) {
        std::string_view kind;
        if (row.line < options.first_row.value_or(0)) kind = "above first_row";
        else if (row.cells.empty()) kind = "a heading";
        else if (continues_list(header, row, naming)) kind = "more entries of a list";
        else if (marks.is_off(row)) {
            const bool was_data = has_data_begun || count_cells(row, looks_like_number) > 0;
            kind = was_data ? "switched off with #" : kind_by_words(row);
            if (kind.empty()) kind = "comments";
        } else if (!has_data_begun && guesses_left > 0) {
            kind = finder.kind_of(row);
            --guesses_left;
        }
        if (kind.empty() && finder.is_heading(row)) kind = "a heading";
        if (kind.empty() && !has_data_in(row, is_read) && count_cells(row, looks_like_number) == 0) kind = "comments";
        has_data_begun = has_data_begun || kind.empty();
        if (kind.empty()) return false;
        skipped.add_row(kind, row.line);
        if (!has_data_begun && count_cells(row, looks_like_number) == 0) descriptions.push_back(row);
        return true;
    });
    std::vector<std::size_t> unlabelled = unlabelled_columns(*this, is_read, skipped);
    skipped.report(origin, diagnostics);
    // The first rows may be descriptions of a kind that no rule knows.
    constexpr std::size_t most_doubted = 5;
    for (std::size_t i = 0; !options.first_row && i + 1 < rows.size() && i < most_doubted; ++i) {
        if (!finder.is_doubtful(rows[i])) break;
        diagnostics.advise(
            origin.at(rows[i].line),
            "If this row only describes the columns, say where the data is with header_row and first_row.");
    }
    return unlabelled;
}

} // namespace npcsim
