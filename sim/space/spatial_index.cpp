#include "space/spatial_index.hpp"

#include <utility>

namespace npcsim {

SpatialIndex::SpatialIndex(int width, int height, std::size_t expected_entries) : bounds_{0, 0, width - 1, height - 1} {
    constexpr std::size_t one_block_up_to = 96;
    most_entries_ = 2 * expected_entries + one_block_up_to;
    const std::size_t wanted_blocks = expected_entries <= one_block_up_to ? 1 : expected_entries / 10;
    const auto blocks_across = [&](int cells) { return static_cast<std::size_t>((cells - 1) >> shift_) + 1; };
    while (blocks_across(width) * blocks_across(height) > wanted_blocks) ++shift_;
    columns_ = static_cast<int>(blocks_across(width));
    blocks_.resize(blocks_across(width) * blocks_across(height));
    is_one_block_ = blocks_.size() == 1;
    crowd_ = shift_ <= 4 ? 48 : 128;
}

const SpatialIndex::Entry& SpatialIndex::nearest_in_crowd(const IndexBlock& block, Cell centre) const {
    CrowdCache& cache = crowd_caches_[static_cast<std::size_t>(&block - blocks_.data())];
    std::vector<Entry>& entries = cache.entries;
    if (std::exchange(cache.version, version_) != version_) {
        // The index in `entries` of each cell seen so far. If two cells collide here, one is merely listed twice.
        std::array<std::uint32_t, 64> places{};
        entries.assign(1, block[0]);
        for (Position position = 0; position < block.size(); ++position) {
            const Entry entry = block[position];
            std::uint32_t& place = places[(entry.cell.y & 7) * 8 + (entry.cell.x & 7)];
            if (entries[place].cell != entry.cell) {
                place = static_cast<std::uint32_t>(entries.size());
                entries.push_back(entry);
            } else if (entry.id < entries[place].id) {
                entries[place] = entry;
            }
        }
    }
    return *std::min_element(entries.begin(), entries.end(),
                             [&](const Entry& a, const Entry& b) { return rank_of(a, centre) < rank_of(b, centre); });
}

} // namespace npcsim
