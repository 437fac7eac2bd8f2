#pragma once

#include "study/runner/study.hpp"

namespace npcsim {

/// What a study's page shows beyond the results. Making it needs the scenario, so the page of `merge` goes without.
struct StudyPageExtras {
    SeedSet seeds;                          // the seeds that were run again
    std::map<std::size_t, Value> timelines; // by variant
};

/// Runs the first few seeds again, to see when and where things happen.
StudyPageExtras page_extras_of(const Study& study, const WorkerPool& pool);

/// The data of the page that a study's `--html` writes.
Value study_page_data(const Value& report, const Results& results, const StudyPageExtras& page_extras);

} // namespace npcsim
