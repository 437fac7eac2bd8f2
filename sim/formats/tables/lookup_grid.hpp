#pragma once

#include "formats/tables/table_layout.hpp"

#include <array>

namespace npcsim {

/// The keys of a lookup that say how to read its file. They mean what they do in `[tables]`.
inline constexpr std::array<std::string_view, 7> lookup_file_keys{"file",      "sheet",  "encoding", "header_row",
                                                                  "first_row", "ignore", "blank"};

/// A table that holds a lookup. Its first column has the labels of the rows, and a grid's first row those of the
/// columns. A table of two columns is a list, and needs no header.
class LookupGrid {
public:
    /// `options` has the `lookup_file_keys` that are set, and the lookup's `name`. Throws InputError.
    LookupGrid(TableFile& file, const Value& options, const Origin& named_at, Diagnostics& diagnostics);

    [[nodiscard]] const TableLayout& layout() const { return layout_; }
    [[nodiscard]] const TableOptions& options() const { return options_; }
    /// The cells, as the key `rows` has them. Throws InputError.
    [[nodiscard]] Value cells() const;

    /// The places of the columns of numbers, by their labels. A list has one such column, whose label is empty.
    [[nodiscard]] const std::map<std::string, std::size_t>& columns() const { return columns_; }
    [[nodiscard]] std::string label_of(const CsvRow& row) const { return label_in(row, label_place_); }
    /// Returns "" for a cell that is not set.
    [[nodiscard]] std::string number_in(const CsvRow& row, std::size_t place) const;

private:
    void find_columns(const std::vector<std::string>& ignored);
    [[nodiscard]] std::string text_in(const CsvRow& row, std::size_t place) const;
    [[nodiscard]] std::string label_in(const CsvRow& row, std::size_t place) const;
    [[nodiscard]] std::string decimal_in(const CsvRow& row, std::size_t place) const;
    [[noreturn]] void refuse(const CsvRow& row, std::size_t place, std::string_view problem) const;

    TableOptions options_;
    TableLayout layout_;
    std::size_t label_place_ = 0;
    std::map<std::string, std::size_t> columns_;
};

} // namespace npcsim
