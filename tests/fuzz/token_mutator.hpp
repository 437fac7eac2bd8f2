#pragma once

#include <cstdint>
#include <string>

namespace npcsim::fuzz {

/// Changes one number or word of a text and leaves its syntax whole, so that the change gets past the parser.
/// Says whether there was one to change.
bool mutate_token(std::string& text, std::uint64_t seed);

} // namespace npcsim::fuzz
