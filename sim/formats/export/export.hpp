#pragma once

// `npcsim export`: carries a tuning back into the tables and binary files that a server reads.

#include "formats/loader.hpp"

namespace npcsim {

/// The result of an export: copies of a scenario's tables and binary files, with a tuning's values written into them.
struct ExportResult {
    struct Change {
        std::string key;
        Value before;
        Value after;
        std::string file;    // the file that has the key's row; empty if none does
        std::string why_not; // empty if the value was written
    };

    std::vector<std::pair<Path, std::string>> files; // each path is relative to the output folder
    std::vector<Change> changes;
};

/// Writes each value in which `tuned` differs from `base` into a copy of the file that holds it. Throws InputError.
ExportResult export_files(const Loaded& base, const Scenario& tuned, const Path& scenario_file,
                          Diagnostics& diagnostics);

} // namespace npcsim
