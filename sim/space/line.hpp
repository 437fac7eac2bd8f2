#pragma once

#include "space/cell.hpp"

#include <optional>

namespace npcsim {

/// The digital line from one cell to another. No path has fewer steps, or fewer diagonal steps.
class Line {
public:
    Line(Cell from, Cell to)
        : from_(from), length_(steps_between(from, to)),
          drift_(std::min(std::abs(to.x - from.x), std::abs(to.y - from.y))),
          diagonal_(cell_at(sign(to.x - from.x), sign(to.y - from.y))),
          straight_(std::abs(to.x - from.x) == length_ ? cell_at(diagonal_.x, 0) : cell_at(0, diagonal_.y)) {}

    /// Calls `step(from, to)` for each step until a call returns false. Returns whether the walk reached the end.
    bool walk(auto&& step) const {
        Cell here = from_;
        for (int taken = 0, error = length_ / 2; taken < length_; ++taken) {
            const Cell next = advanced(here, error);
            if (!step(here, next)) return false;
            here = next;
        }
        return true;
    }

    /// The cell that follows `here`. Empty if `here` is off the line, or is its end.
    [[nodiscard]] std::optional<Cell> after(Cell here) const {
        const int taken = steps_between(from_, here);
        if (taken >= length_) return std::nullopt;
        const int drifted = length_ / 2 + taken * drift_;
        const int diagonals = drifted / length_;
        const int straights = taken - diagonals;
        const Cell way = cell_at(diagonal_.x * diagonals + straight_.x * straights,
                                 diagonal_.y * diagonals + straight_.y * straights);
        int error = drifted % length_;
        return from_ + way == here ? std::optional(advanced(here, error)) : std::nullopt;
    }

private:
    static int steps_between(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

    Cell advanced(Cell here, int& error) const {
        error += drift_;
        const bool drifts = error >= length_;
        error -= drifts ? length_ : 0;
        return here + (drifts ? diagonal_ : straight_);
    }

    Cell from_;
    int length_;
    int drift_;
    Cell diagonal_;
    Cell straight_;
};

} // namespace npcsim
