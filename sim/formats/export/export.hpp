#pragma once

#include "formats/loader.hpp"

namespace npcsim {

/// A scenario's tables and binary files, with a tuning's values in them.
struct ExportResult {
    struct Change {
        std::string key;
        Value before;
        Value after;
        std::string file;    // that has its row; empty if none does
        std::string why_not; // empty if it was written
    };

    std::vector<std::pair<Path, std::string>> files; // relative to the folder that they go to
    std::vector<Change> changes;
};

/// Throws InputError.
ExportResult export_files(const Loaded& base, const Scenario& tuned, const Path& scenario_file,
                          Diagnostics& diagnostics);

} // namespace npcsim
