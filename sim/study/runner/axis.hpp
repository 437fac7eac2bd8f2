#pragma once

#include "settings/value.hpp"

#include <optional>

namespace npcsim {

/// What `--vary` says. The key may end in `*` or `+`, for a relative change.
struct Axis {
    /// LO..HI as whole numbers of the finest digit that was written; for times, of milliseconds.
    struct Span {
        std::int64_t low = 0;
        std::int64_t high = 0;
        std::int64_t step = 0; // 0: none was given
        std::int64_t divisor = 1;
        bool is_time = false;

        [[nodiscard]] Value at(std::int64_t place) const;
        /// Makes its places at least as fine as one in `parts`, a power of ten.
        void refine_to(std::int64_t parts);
    };

    std::string key;
    std::optional<Span> span;
    Value::List listed;

    /// Throws InputError.
    static Axis parse(const std::string& text);
    /// Throws InputError if there are too many.
    [[nodiscard]] Value::List values() const;
    /// As `--set` takes it.
    [[nodiscard]] std::string assignment(const Value& value) const;
};

/// Each point is an object of keys and values: every combination, or else each key's values by themselves.
std::vector<Value> points_of(const std::vector<Axis>& axes, bool one_at_a_time);

} // namespace npcsim
