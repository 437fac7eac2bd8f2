#pragma once

#include <cstdint>
#include <string>

namespace npcsim::fuzz {

/// Changes one number or word of a text and leaves the syntax valid, so that the change gets past the parser. Returns
/// whether the text had a token to change.
bool mutate_token(std::string& text, std::uint64_t seed);

} // namespace npcsim::fuzz
