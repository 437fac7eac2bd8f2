#include "space/spatial_index.hpp"

namespace npcsim {

SpatialIndex::SpatialIndex(int width, int height, std::size_t expected_entries) : bounds_{0, 0, width - 1, height - 1} {
    constexpr std::size_t one_list_up_to = 16;
    const std::size_t wanted_blocks = expected_entries <= one_list_up_to ? 1 : expected_entries / 2;
    const auto blocks_across = [&](int cells) { return static_cast<std::size_t>((cells - 1) >> shift_) + 1; };
    while (blocks_across(width) * blocks_across(height) > wanted_blocks) ++shift_;
    columns_ = static_cast<int>(blocks_across(width));
    blocks_.resize(blocks_across(width) * blocks_across(height));
}

} // namespace npcsim
