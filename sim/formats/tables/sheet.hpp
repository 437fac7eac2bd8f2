#pragma once

// Matches a table's headers to known columns, and gives access to the cells by column name.

#include "formats/tables/table_layout.hpp"

#include <map>
#include <optional>

namespace npcsim {

/// Which columns a table may have.
struct Columns {
    std::vector<std::string> known;
    std::vector<std::string> naming;                 // the first of these that the table has names its rows
    std::multimap<std::string, std::string> renamed; // from the user's header to one or more known columns
    std::vector<std::string> ignored;
    TableOptions options{};
    std::string default_sheet{};           // the sheet to look for if none is given
    std::vector<std::string> prefixes{};   // any header that begins with one of these, such as "cost.", is a column
    std::vector<std::string> exact_only{}; // the known columns of which no header counts as a typo
    std::vector<std::string> stats{};      // the scenario's own, which a cell may name as its formula
};

/// Reduces a header to the form in which headers are compared: "Attack Min", "attackMin" and "attack_min" are equal.
std::string normalised_header(std::string_view header);

/// Matches headers to a table's columns, whatever their case and spacing.
class HeaderMatcher {
public:
    explicit HeaderMatcher(const Columns& columns);

    /// Returns the known column that a header stands for, or "" if there is none. The header may also be one that the
    /// user has mapped, or a classic server's.
    [[nodiscard]] std::string known_column(std::string_view header) const;
    /// The user may map one header to several columns.
    [[nodiscard]] std::vector<std::string> known_columns(std::string_view header) const;
    [[nodiscard]] bool is_ignored(std::string_view header) const {
        return ignored_.contains(normalised_header(header));
    }

private:
    std::map<std::string, std::vector<std::string>> known_; // by normalised header
    std::set<std::string> ignored_;
    std::vector<std::string> prefixes_;
};

/// Returns the known column of which a header looks like a typo, or "" if there is none.
std::string misspelt_column(std::string_view header, const Columns& columns);

/// A CSV file or a worksheet whose header row has been found and matched to the known columns, whatever its case and
/// spacing.
class Sheet {
public:
    /// Warns of unknown columns. Throws InputError for a missing, repeated or misspelt column.
    Sheet(TableFile& file, const Columns& columns, Diagnostics& diagnostics);
    Sheet(std::string bytes, Origin origin, const Columns& columns, Diagnostics& diagnostics);

    [[nodiscard]] const std::vector<CsvRow>& rows() const { return layout_.rows; }
    [[nodiscard]] const std::string& naming_column() const { return naming_column_; }
    [[nodiscard]] Origin origin_of(const CsvRow& row) const { return layout_.origin.at(row.line); }
    [[nodiscard]] bool has(std::string_view column) const { return places_.contains(column); }
    [[nodiscard]] const std::map<std::string, std::size_t, std::less<>>& columns() const { return places_; }
    /// Returns a column's position, from 0. The table must have the column.
    [[nodiscard]] std::size_t place_of(std::string_view column) const { return places_.find(column)->second; }
    /// Returns the known columns that are read from positions `first` to `last`.
    [[nodiscard]] std::vector<std::string> columns_between(std::size_t first, std::size_t last) const;
    [[nodiscard]] const TableLayout& layout() const { return layout_; }
    [[nodiscard]] const TableOptions& options() const { return options_; }

    /// Returns a cell as written, or "" if the cell is empty, means "not set", or is in a column that the table lacks.
    [[nodiscard]] std::string_view exact_text(const CsvRow& row, std::string_view column) const;
    [[nodiscard]] std::string text(const CsvRow& row, std::string_view column) const;
    /// Returns a cell without a spreadsheet's number formatting, and in the unit of its key.
    [[nodiscard]] std::string number_text(const CsvRow& row, std::string_view column) const;
    /// Like `number_text`, for a number that may have a fraction.
    [[nodiscard]] std::string decimal_text(const CsvRow& row, std::string_view column) const;
    /// As `number_text`, for a column of whole numbers. A fraction is rounded if the options say so, and otherwise
    /// throws InputError.
    [[nodiscard]] std::string whole_text(const CsvRow& row, std::string_view column) const;
    /// Returns a cell as a 32-bit number, or nothing if it is empty. Throws InputError for anything else.
    [[nodiscard]] std::optional<std::int32_t> number(const CsvRow& row, std::string_view column) const;

private:
    Sheet(TableFile& file, const Columns& columns, const HeaderMatcher& matcher, Diagnostics& diagnostics);
    /// Returns the headers that are unknown.
    std::vector<std::string> match_columns(const Columns& columns, const HeaderMatcher& matcher);
    [[nodiscard]] std::string name_of_column(std::size_t place, const Columns& columns,
                                             const HeaderMatcher& matcher) const;
    void check_unknown_headers(std::vector<std::string>& unknown, const Columns& columns,
                               const HeaderMatcher& matcher) const;
    void choose_naming_column(const Columns& columns);
    void check_widths() const;
    [[nodiscard]] std::string scaled_text(const CsvRow& row, std::string_view column, bool expects_fraction) const;
    [[nodiscard]] bool is_unset(const CsvRow& row, std::string_view column) const;

    TableOptions options_;
    TableLayout layout_;
    std::map<std::string, std::size_t, std::less<>> places_;
    std::string naming_column_;
};

} // namespace npcsim
