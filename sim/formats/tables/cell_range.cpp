#include "formats/tables/cell_range.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {

CellAddress CellAddress::parse(std::string_view text) {
    const std::size_t letters = std::min(text.find_first_of("0123456789"), text.size());
    const std::size_t column = column_of_letters(text.substr(0, letters));
    const std::optional<std::int64_t> row = parse_integer(text.substr(letters));
    if (column == std::string::npos || !row)
        throw InputError(fmt::format("'{}' is no cell's address. Save the workbook again.", text));
    return {static_cast<std::uint32_t>(*row), column};
}

std::string CellAddress::text() const { return column_letters(column) + std::to_string(row); }

CellRange CellRange::parse(std::string_view text) {
    return {CellAddress::parse(text.substr(0, text.find(':'))), CellAddress::parse(text.substr(text.find(':') + 1))};
}

std::string CellRange::text() const { return first == last ? first.text() : first.text() + ':' + last.text(); }

std::string column_letters(std::size_t place) {
    std::string letters;
    for (++place; place > 0; place = (place - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (place - 1) % 26));
    return letters;
}

std::size_t column_of_letters(std::string_view letters) {
    std::size_t number = 0;
    for (const char c : letters) {
        if (c < 'A' || c > 'Z' || number > max_table_columns) return std::string::npos;
        number = number * 26 + static_cast<std::size_t>(c - 'A' + 1);
    }
    return number >= 1 && number <= max_table_columns ? number - 1 : std::string::npos;
}

} // namespace npcsim
