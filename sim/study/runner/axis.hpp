#pragma once

#include "settings/value.hpp"

#include <optional>

namespace npcsim {

/// One `--vary` option: a key and its values. The key may end in `*` or `+`, for a relative change.
struct Axis {
    /// A range, LO..HI. Its values are held as places: whole numbers that give the value when divided by `divisor`. The
    /// places of a time are milliseconds.
    struct Span {
        std::int64_t low = 0;
        std::int64_t high = 0;
        std::int64_t step = 0; // 0: none was given
        std::int64_t divisor = 1;
        bool is_time = false;

        [[nodiscard]] Value at(std::int64_t place) const;
        /// Raises `divisor` to at least `finest_divisor`, a power of ten, and scales the places to match.
        void refine_to(std::int64_t finest_divisor);
    };

    std::string key;
    std::optional<Span> span;
    Value::List listed;

    /// Throws InputError.
    static Axis parse(const std::string& text);
    /// Lists the axis's values. Throws InputError if there are too many.
    [[nodiscard]] Value::List values() const;
    /// Returns KEY=VALUE, as `--set` takes it.
    [[nodiscard]] std::string assignment(const Value& value) const;
};

/// The points of a sweep, each an object of keys and values. They are every combination of the axes' values, or with
/// `one_at_a_time` each axis's values alone.
std::vector<Value> points_of(const std::vector<Axis>& axes, bool one_at_a_time);

} // namespace npcsim
