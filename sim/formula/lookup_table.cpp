#include "formula/lookup_table.hpp"

namespace npcsim {

std::optional<Real> LookupTable::at(Real row, Real column) const {
    const std::size_t column_place = is_grid() ? columns.place_of(column) : 0;
    if (cells.empty() || (is_grid() && !columns.has_at(column_place, column))) return fallback;
    const auto cell = [&](std::size_t row_place) {
        const std::optional<Real>& found =
            cells[row_place * std::max<std::size_t>(columns.labels.size(), 1) + column_place];
        return found ? found : fallback;
    };
    const std::size_t above = rows.place_of(row);
    if (rows.has_at(above, row)) return cell(above);
    if (between == Between::none) return fallback;
    if (above == 0) return fallback ? fallback : cell(0);
    const std::optional<Real> low = cell(above - 1);
    if (between == Between::lower || above == rows.labels.size()) return low;
    const std::optional<Real> high = cell(above);
    if (!low || !high) return std::nullopt;
    return *low + (*high - *low) * (row - rows.labels[above - 1]) / (rows.labels[above] - rows.labels[above - 1]);
}

} // namespace npcsim
