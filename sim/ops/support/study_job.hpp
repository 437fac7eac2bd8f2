#pragma once

// What `batch`, `compare` and `sweep` share: the plan of runs, resuming, and the output files.

#include "ops/reports/study_page.hpp"
#include "ops/studies.hpp"

namespace npcsim::ops {

/// Adds a study's variants. Returns the command line's arguments, beyond the inputs, that would add the same ones.
using AddVariants = std::function<std::string(Study&, VariantLoader&)>;

StudyResult run_study(StudyKind kind, const StudyRequest& request, const Context& context,
                      const AddVariants& add_variants);

/// Throws InputError for an output that is an input or cannot be written.
void check_study_outputs(const StudyOutputs& outputs, const std::vector<Path>& inputs);
/// Makes the report and writes the outputs. The caller then moves the sums into the result.
StudyResult report_and_write(const Results& results, const StudyOutputs& outputs, const StudyPageExtras& page_extras,
                             CancelToken cancel);

} // namespace npcsim::ops
