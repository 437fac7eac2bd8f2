#pragma once

#include "space/cell.hpp"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The inner loop of range queries, which tests sixteen cells at a time without a branch.

namespace npcsim {

using CellGroup = std::array<Cell, 16>;

/// Returns a bit for each cell whose squared distance from `centre` is below `limit`. The cells must be on a map, and
/// the centre within twice `max_radius` of the map's corner.
inline std::uint32_t plain_nearer_than(const CellGroup& cells, Cell centre, int limit) {
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) found |= (squared_distance(centre, cells[i]) < limit ? 1U : 0U) << i;
    return found;
}

/// The same as `plain_nearer_than`, with SIMD. Every x86-64 has SSE2, so there is nothing to choose at run time.
inline std::uint32_t nearer_than(const CellGroup& cells, Cell centre, int limit) {
#ifdef __SSE2__
    const __m128i centres = _mm_set1_epi32(std::bit_cast<int>(centre));
    const __m128i limits = _mm_set1_epi32(limit);
    const auto four = [&](std::size_t first) {
        const __m128i offsets =
            _mm_sub_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&cells[first])), centres);
        return _mm_cmplt_epi32(_mm_madd_epi16(offsets, offsets), limits);
    };
    const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
    return static_cast<std::uint32_t>(_mm_movemask_epi8(bytes));
#else
    return plain_nearer_than(cells, centre, limit);
#endif
}

} // namespace npcsim
