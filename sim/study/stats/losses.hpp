#pragma once

// Why runs are lost: adds up the stories of many runs, and groups the lost ones. docs/balance.md has the method.

#include "metrics/run_story.hpp"
#include "study/results.hpp"

namespace npcsim {

void add_story(Details& sums, const RunStory& story, std::int64_t seed);

/// The member `losses` of a batch's report.
Value losses_of(const Results& results);

} // namespace npcsim
