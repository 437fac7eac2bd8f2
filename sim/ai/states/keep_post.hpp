#pragma once

#include "ai/engagement.hpp"

namespace npcsim {

/// The state that designers know as "stand".
struct KeepPost : PeacePart {
    static constexpr State state = State::keep_post;
};

} // namespace npcsim
