#pragma once

// Copies a scenario's tables and binary files, with only a tuning's values changed.

#include "formats/export/export.hpp"
#include "ops/context.hpp"

namespace npcsim::ops {

struct ExportRequest {
    /// The scenario, with the tunings and overrides to write into the copies.
    Inputs inputs{};
    Path folder{};
};

ExportResult export_tuning(const ExportRequest& request, const Context& context);
Value json_of(const ExportResult& exported);

/// Whether no file could hold the change.
inline bool is_left_out(const ExportResult::Change& change) { return !change.why_not.empty(); }

} // namespace npcsim::ops
