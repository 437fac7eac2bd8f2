#include "formats/output/text_table.hpp"

#include "formats/output/printable.hpp"

#include <algorithm>

namespace npcsim {

TextTable::TextTable(const std::vector<std::string>& headings) : rows_{headings} {
    for (std::string& heading : rows_.front()) {
        to_right_.push_back(heading.ends_with('>'));
        if (to_right_.back()) heading.pop_back();
    }
}

void TextTable::add(const std::vector<std::string>& row) {
    std::vector<std::string>& cells = rows_.emplace_back();
    for (const std::string& cell : row) cells.push_back(printable(cell));
}

std::string TextTable::text(std::string_view indent) const {
    std::string lines;
    std::vector<std::size_t> widths(to_right_.size());
    for (const auto& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    for (const auto& row : rows_) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width_of(row[i]), ' ');
            line += to_right_[i] ? padding + row[i] : row[i] + padding;
            line += "  ";
        }
        lines += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return lines;
}

} // namespace npcsim
