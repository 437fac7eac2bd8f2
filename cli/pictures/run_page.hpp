#pragma once

#include "chronicle.hpp"
#include "formats/loader.hpp"
#include "study/single_run.hpp"

namespace npcsim::cli {

/// What `run --html` writes. `branched_from` is the recording of `--from`, if any.
std::string run_page(const Inputs& inputs, const std::string& branched_from, const History& history,
                     const RunResult& result, const Chronicle& chronicle);

} // namespace npcsim::cli
