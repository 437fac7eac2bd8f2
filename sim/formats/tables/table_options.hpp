#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

#include <optional>

namespace npcsim {

/// How a table's file is laid out and written, as the options in `[tables]` say.
struct TableOptions {
    TableOptions() = default;
    /// Throws InputError.
    TableOptions(const Value& options, const Origin& origin);

    Value sheet;                             // a workbook's sheet, by name or number
    std::string encoding;                    // empty unless the user names one
    std::optional<std::uint32_t> header_row; // 0 if the table has no header
    std::optional<std::uint32_t> first_row;
    std::vector<std::string> blanks;
    bool rounds = false;
    std::map<std::string, double, std::less<>> scales; // by known column, the factor from the table's unit
};

/// The names of all options that a table may have.
std::vector<std::string> table_option_names();

} // namespace npcsim
