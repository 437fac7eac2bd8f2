#pragma once

// The addresses of a worksheet's cells, such as B7 and B7:D9.

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace npcsim {

struct CellAddress {
    std::uint32_t row = 0;  // from 1
    std::size_t column = 0; // from 0

    /// Throws InputError.
    static CellAddress parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    auto operator<=>(const CellAddress&) const = default;
};

struct CellRange {
    CellAddress first;
    CellAddress last;

    /// Reads a range or a single address. Throws InputError.
    static CellRange parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool contains(CellAddress cell) const {
        return cell.row >= first.row && cell.row <= last.row && cell.column >= first.column &&
               cell.column <= last.column;
    }
    auto operator<=>(const CellRange&) const = default;
};

/// Returns a spreadsheet's name for a column: "A" for 0, "AA" for 26.
std::string column_letters(std::size_t place);
/// The reverse of `column_letters`. Returns `npos` for any other text.
std::size_t column_of_letters(std::string_view letters);

} // namespace npcsim
