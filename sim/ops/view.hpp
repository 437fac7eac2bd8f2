#pragma once

// Writes a page that plays one recording, or two side by side.

#include "ops/context.hpp"
#include "ops/support/outputs.hpp"
#include "ops/viewer/viewer_tracks.hpp"

namespace npcsim::ops {

struct ViewRequest {
    /// One or two.
    std::vector<Path> recordings{};
    PageOutput page{};
    // What to show. Whatever is left empty is chosen so that the page can be mailed.
    std::vector<std::string> scenes{};
    std::string from{}; // a time, such as "90s"
    std::string to{};
};

struct ViewResult {
    /// What the page shows.
    Excerpt excerpt;
    std::int64_t tick_ms = 0;
    std::size_t bytes = 0;
};

ViewResult view(const ViewRequest& request, const Context& context);

} // namespace npcsim::ops
