#pragma once

#include "core/words.hpp"
#include "formula/real.hpp"

#include <optional>
#include <vector>

namespace npcsim {

/// What a lookup gives for a number that lies between two rows.
enum class Between : std::uint8_t { none, lower, linear };
constexpr auto words_for(Between) { return words("none", "lower", "linear"); }

/// A list or a grid of numbers, which `lookup(TABLE, row)` or `lookup(TABLE, row, column)` reads.
struct LookupTable {
    /// The labels of the rows, or of the columns: numbers, or words as `word_value` gives them.
    struct Axis {
        std::vector<Real> labels; // sorted
        std::vector<std::string> texts;
        bool has_words = false;

        /// The index of the first label that is not below this one.
        [[nodiscard]] std::size_t place_of(Real label) const {
            return static_cast<std::size_t>(std::lower_bound(labels.begin(), labels.end(), label) - labels.begin());
        }
        [[nodiscard]] bool has_at(std::size_t place, Real label) const {
            return place < labels.size() && labels[place] == label;
        }
    };

    std::string name;
    Axis rows;
    Axis columns;                           // empty for a list
    std::vector<std::optional<Real>> cells; // row by row
    std::optional<Real> fallback;
    Between between = Between::none;

    [[nodiscard]] bool is_grid() const { return !columns.labels.empty(); }
    /// Returns the fallback for an empty or missing cell. A list ignores `column`.
    [[nodiscard]] std::optional<Real> at(Real row, Real column) const;
};

} // namespace npcsim
