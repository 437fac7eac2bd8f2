#pragma once

#include "replay/recording/recording.hpp"

namespace npcsim::ops {

/// A moment of a recording, as a tick or as a time such as "90s".
struct Moment {
    std::optional<std::int64_t> tick{};
    std::string time{};

    [[nodiscard]] bool is_given() const { return tick || !time.empty(); }
    /// The moment's tick in `recording`, or the last tick if no moment is given. Throws InputError for a moment that
    /// the recording does not have.
    [[nodiscard]] Tick in(const Recording& recording, Tick earliest = Tick{1}) const;
};

} // namespace npcsim::ops
