#pragma once

// No mutation gets past a checksum or a compressor. So a container format is fuzzed as its parts, laid end to end, and
// the target packs the parts again.

#include <string>
#include <string_view>
#include <vector>

namespace npcsim::fuzz {

struct InputPart {
    std::string label; // one line
    std::string bytes;
};

std::string join_parts(const std::vector<InputPart>& parts);
/// Returns no parts if the input is not made of parts.
std::vector<InputPart> split_parts(std::string_view input);

} // namespace npcsim::fuzz
