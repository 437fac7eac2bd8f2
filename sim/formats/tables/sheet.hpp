#pragma once

#include "formats/tables/csv.hpp"
#include "settings/value.hpp"

#include <map>
#include <optional>

namespace npcsim {

/// Which columns a table may have.
struct Columns {
    std::vector<std::string> known;
    std::vector<std::string> naming;            // the first of these that is there names the rows
    std::map<std::string, std::string> renamed; // the user's header, and ours
    std::vector<std::string> ignored;
    Value sheet{};               // of a workbook, by name or number
    std::string default_sheet{}; // the name to look for if none is given
};

/// "Attack Min", "attackMin" and "attack_min" are one name.
std::string squeezed(std::string_view header);
/// Our name for a header, which may be the user's own or a classic server's. Empty if it is none of ours.
std::string our_name(std::string_view header, const Columns& columns);
/// The column that a header looks like a slip for. Empty if there is none.
std::string nearly_ours(std::string_view header, const Columns& columns);

/// A CSV file or a worksheet whose header has been found and matched to our column names, whatever its case and
/// spacing.
class Sheet {
public:
    /// Warns of foreign columns. Throws InputError for a missing, doubled or misspelt one.
    Sheet(std::string bytes, Origin origin, const Columns& columns, Diagnostics& diagnostics);

    [[nodiscard]] const std::vector<CsvRow>& rows() const { return csv_.rows; }
    [[nodiscard]] const std::string& naming_column() const { return naming_column_; }
    [[nodiscard]] Origin origin_of(const CsvRow& row) const { return origin_.at(row.line); }
    [[nodiscard]] bool has(std::string_view column) const { return places_.contains(column); }
    /// From 0. The table must have the column.
    [[nodiscard]] std::size_t place_of(std::string_view column) const { return places_.find(column)->second; }
    [[nodiscard]] char delimiter() const { return csv_.delimiter; }

    /// As written. Empty if the cell is, or the column is missing.
    [[nodiscard]] std::string_view exact_text(const CsvRow& row, std::string_view column) const;
    [[nodiscard]] std::string text(const CsvRow& row, std::string_view column) const;
    /// The cell without a spreadsheet's number formatting.
    [[nodiscard]] std::string number_text(const CsvRow& row, std::string_view column) const;
    /// A 32-bit number, or nothing for an empty cell. Throws InputError for anything else.
    [[nodiscard]] std::optional<std::int32_t> number(const CsvRow& row, std::string_view column) const;

private:
    void read_header(const CsvRow& header, const Columns& columns, Diagnostics& diagnostics);
    void check_widths(const CsvRow& header) const;

    Origin origin_;
    Csv csv_;
    std::map<std::string, std::size_t, std::less<>> places_;
    std::string naming_column_;
};

} // namespace npcsim
