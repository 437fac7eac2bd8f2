#pragma once

#include "formats/loader.hpp"
#include "ops/reports/timeline.hpp"
#include "study/runner/single_run.hpp"

namespace npcsim {

/// The data of the page that `run --html` writes. `branched_from` is the recording of `--from`, if any.
/// `messages` are the notes and warnings from loading.
Value run_page_data(const Inputs& inputs, const std::string& branched_from, const History& history,
                    const RunSummary& result, const Timeline& timeline, const std::vector<std::string>& messages);

} // namespace npcsim
