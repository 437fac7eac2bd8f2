#pragma once

#include "ops/fit.hpp"

namespace npcsim {

/// The data of the page that `tune --each --html` writes. `messages` are the notes and warnings from loading.
Value fit_page_data(const ops::FitRequest& request, const ops::FitResult& result, const RunSettings& run,
                    const std::vector<std::string>& messages);

} // namespace npcsim
