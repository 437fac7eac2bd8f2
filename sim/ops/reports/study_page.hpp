#pragma once

#include "formats/loader.hpp"
#include "study/runner/study.hpp"

namespace npcsim {

/// What a study's page shows beyond its results. It needs the scenario, so `merge` has none.
struct StudyBackground {
    SeedSet seeds;                          // that were run again
    std::map<std::size_t, Value> timelines; // by arm
    Value labels = Value::List{};
    std::vector<SettingDifference> changed_for_all;
};

/// Runs the first few seeds again, to see when and where things happen.
StudyBackground background_of(const Study& study, const Inputs& inputs, const WorkerPool& pool);

/// What `--html` writes.
Value study_page_data(const Value& report, const Results& results, const StudyBackground& background);

} // namespace npcsim
