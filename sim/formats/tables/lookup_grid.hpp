#pragma once

#include "formats/tables/workbook.hpp"

namespace npcsim {

/// A table that holds a lookup. Its first column has the labels of the rows, and a grid's first row those of the
/// columns. A table of two columns is a list, and needs no header.
class LookupGrid {
public:
    /// `sheet` is null for the one that is named as the lookup. Throws InputError.
    LookupGrid(TableFile& file, const Value& sheet, std::string_view lookup, Diagnostics& diagnostics);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// The cells, as the key `rows` has them. Throws InputError.
    [[nodiscard]] Value cells() const;

    /// Calls `visit(row, place, row's label, column's label)` for each cell that may hold a number. In a list, the
    /// column's label is empty.
    void each_cell(auto&& visit) const {
        for (const CsvRow& row : csv_.rows) {
            for (std::size_t place = 1; place < labels_.size(); ++place) {
                if (!is_grid() || !labels_[place].empty()) visit(row, place, label_in(row, 0), labels_[place]);
            }
        }
    }
    [[nodiscard]] bool is_grid() const { return labels_.size() > 2; }
    [[nodiscard]] char delimiter() const { return csv_.delimiter; }

private:
    [[nodiscard]] std::string label_in(const CsvRow& row, std::size_t place) const;
    [[nodiscard]] std::string number_in(const CsvRow& row, std::size_t place) const;
    [[noreturn]] void refuse(const CsvRow& row, std::size_t place, std::string_view problem) const;

    Origin origin_;
    Csv csv_;                         // without the header
    std::vector<std::string> labels_; // of the columns, by place
};

} // namespace npcsim
