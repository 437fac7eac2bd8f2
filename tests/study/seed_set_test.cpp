#include "study/seed_set.hpp"
#include "support/catch.hpp"

#include <bit>

namespace npcsim::testing::seed_set_test {
namespace {

constexpr int width = 7;

/// The set of the bits that are 1. They are added from the highest down.
SeedSet seeds_of(unsigned bits) {
    SeedSet seeds;
    for (int seed = width - 1; seed >= 0; --seed) seeds.add(SeedSet(seed, bits >> seed & 1));
    return seeds;
}

} // namespace

TEST_CASE("sets of seeds combine as sets of bits do") {
    for (unsigned a = 0; a < 1U << width; ++a) {
        const SeedSet seeds = seeds_of(a);
        REQUIRE(seeds.size() == std::popcount(a));
        unsigned listed = 0;
        for (std::int64_t place = 0; place < seeds.size(); ++place) listed |= 1U << seeds[place];
        REQUIRE(listed == a);
        for (unsigned b = 0; b < 1U << width; ++b) {
            SeedSet both = seeds;
            both.add(seeds_of(b));
            if (both != seeds_of(a | b) || seeds.without(seeds_of(b)) != seeds_of(a & ~b)) FAIL(a << " and " << b);
        }
    }
}

} // namespace npcsim::testing::seed_set_test
