#pragma once

#include "formats/io/files.hpp"
#include "ops/context.hpp"

namespace npcsim::ops {

/// Writes a commented starter project. Throws InputError, and writes nothing, if one of its files exists.
void init(const Path& folder, const Context& context);

struct InitFromRequest {
    std::vector<Path> tables{}; // CSV files and workbooks
    Path folder{};
    std::string encoding{}; // of the CSV files, if they are not in UTF-8, UTF-16 or GBK
};

struct InitFromResult {
    struct Table {
        std::string place;    // the file, and the sheet
        std::string kind;     // a key of `[tables]`
        std::string left_out; // why the scenario does not use the table; empty if it does
        std::int64_t rows = 0;
        std::int64_t keys = 0;
        std::int64_t stats = 0;
        /// For each column that looks like a key but cannot give it: its header, and the reason.
        std::vector<std::string> doubts{};
    };

    Path scenario;
    std::vector<Table> tables;
    /// What must be corrected, in the tables or in the scenario, before the scenario loads.
    std::vector<std::string> errors;
};

/// Writes a scenario for a studio's own tables, which stay as they are. Throws InputError, and writes nothing, if the
/// scenario exists or no table can give NPC types.
InitFromResult init_from(const InitFromRequest& request, const Context& context);

} // namespace npcsim::ops
