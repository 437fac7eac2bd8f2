#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// Columns that line up in a terminal.
class TextTable {
public:
    /// A heading that ends in '>' aligns its column to the right.
    explicit TextTable(const std::vector<std::string>& headings);

    void add(const std::vector<std::string>& row);
    [[nodiscard]] std::string text(std::string_view indent = "") const;

private:
    std::vector<bool> to_right_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace npcsim
