#pragma once

#include "formula/real.hpp"
#include "space/cell.hpp"

namespace npcsim {

/// The cells that a skill affects: a disc, or a cone that is cut from it.
class Shape {
public:
    Shape() = default;
    Shape(Cell centre, int radius) : centre_(centre), radius_(radius) {}
    /// A cone of `arc` degrees whose middle points in the direction `towards`.
    Shape(Cell centre, int radius, Cell towards, int arc)
        : centre_(centre), radius_(radius), towards_(towards), least_cosine_(cosine_of_degrees(to_real(arc) / 2)) {}

    [[nodiscard]] Cell centre() const { return centre_; }
    [[nodiscard]] int radius() const { return radius_; }
    [[nodiscard]] Cell towards() const { return towards_; }

    [[nodiscard]] bool is_disc() const { return towards_ == Cell{}; }

    /// A cone covers its own tip, and the cells that lie exactly on its edges.
    [[nodiscard]] bool covers(Cell cell) const {
        if (!within(centre_, cell, radius_)) return false;
        if (is_disc()) return true;
        const Cell offset = cell - centre_;
        const Real lengths =
            square_root(to_real(std::int64_t{squared_distance({}, offset)} * squared_distance({}, towards_)));
        return to_real(offset.x * towards_.x + offset.y * towards_.y) >= (least_cosine_ - 0x1p-40) * lengths;
    }

private:
    Cell centre_;
    int radius_ = 0;
    Cell towards_;
    Real least_cosine_ = -1;
};

/// A cone from `tip` towards `aim`, or towards `facing` if those are one cell.
inline Shape cone(Cell tip, int radius, Cell aim, Direction facing, int arc) {
    return {tip, radius, aim != tip ? aim - tip : steps[turned(facing, 0)], std::min(arc, 360)};
}

} // namespace npcsim
