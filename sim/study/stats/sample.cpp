#include "study/stats/sample.hpp"

#include <algorithm>
#include <bit>

namespace npcsim {

Reading Histogram::floor_of(Reading value) const {
    const int dropped =
        std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value))) - bits, 0);
    return value >> dropped << dropped;
}

void Histogram::note_highest(const SeededValue& run) {
    if (run.value > highest.value || (run.value == highest.value && run.seed < highest.seed)) highest = run;
}

void Histogram::add(const Bin& bin) {
    note_highest(bin.lowest);
    const Reading floor = floor_of(bin.lowest.value);
    const auto place =
        std::partition_point(bins.begin(), bins.end(), [&](const Bin& one) { return one.lowest.value < floor; });
    if (place != bins.end() && floor_of(place->lowest.value) == floor)
        *place = {std::min(place->lowest, bin.lowest), place->count + bin.count};
    else bins.insert(place, bin);
    while (bins.size() > max_bins) coarsen_to(bits - 1);
}

void Histogram::merge(const Histogram& other) {
    if (other.bits < bits) coarsen_to(other.bits);
    for (const Bin& bin : other.bins) add(bin);
    note_highest(other.highest);
}

void Histogram::coarsen_to(int fewer_bits) {
    bits = fewer_bits;
    std::size_t kept = 0;
    for (const Bin& bin : bins) {
        if (kept > 0 && floor_of(bins[kept - 1].lowest.value) == floor_of(bin.lowest.value))
            bins[kept - 1].count += bin.count;
        else bins[kept++] = bin;
    }
    bins.resize(kept);
}

SeededValue Histogram::at_rank(std::int64_t rank) const {
    for (const Bin& bin : bins) {
        rank -= bin.count;
        if (rank <= 0) return bin.lowest;
    }
    return highest;
}

} // namespace npcsim
