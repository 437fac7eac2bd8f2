#pragma once

#include "formats/io/files.hpp"
#include "ops/reports/study_page.hpp"
#include "options/arguments.hpp"
#include "study/results.hpp"

namespace npcsim::cli {

/// Where the results of `batch`, `compare`, `sweep` and `merge` go.
struct StudyOutput {
    std::string results;
    std::string csv;
    std::string junit;
    std::string html;
    bool json = false;
    bool quiet = false;

    void declare(Arguments& arguments, bool gates);
    /// Throws InputError for an output that is an input or cannot be written, before any work is spent.
    void check(const std::vector<Path>& inputs) const;
    [[nodiscard]] ExitCode present(const Results& study, const StudyBackground& background = {}) const;
};

} // namespace npcsim::cli
