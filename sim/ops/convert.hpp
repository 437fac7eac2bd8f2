#pragma once

// Turns a binary dictionary or refresh-point file into CSV, or a table back into such a file.

#include "content/scene_plan.hpp"
#include "formats/binary/dictionary.hpp"
#include "formats/io/files.hpp"
#include "ops/context.hpp"

namespace npcsim::ops {

struct ConvertRequest {
    /// The extensions say the formats.
    Path in{};
    Path out{};
    DictionaryOptions dictionary{};
    IntervalUnit pos_interval = IntervalUnit::milliseconds;
};

void convert(const ConvertRequest& request, const Context& context);

} // namespace npcsim::ops
