#include "core/dice.hpp"
#include "core/small_vector.hpp"
#include "support/catch.hpp"

#include <vector>

namespace npcsim::testing::small_vector_test {
namespace {

template <std::uint32_t Local> void follow_a_standard_vector() {
    Rolls rolls(Local);
    SmallVector<int, Local> small;
    std::vector<int> standard;
    for (int step = 0; step < 3000; ++step) {
        const std::size_t place = rolls.index(standard.size() + 1);
        switch (rolls.below(8)) {
        case 0:
            if (place == standard.size()) break;
            small.erase(small.begin() + place);
            standard.erase(standard.begin() + static_cast<std::ptrdiff_t>(place));
            break;
        case 1:
            small.erase_if([&](int value) { return value % 2 == step % 2; });
            std::erase_if(standard, [&](int value) { return value % 2 == step % 2; });
            break;
        case 2: small = SmallVector<int, Local>(small); break;
        case 3:
            standard.assign(place, step);
            small.assign(standard);
            break;
        default:
            small.insert(place, step);
            standard.insert(standard.begin() + static_cast<std::ptrdiff_t>(place), step);
        }
        REQUIRE(std::vector(small.begin(), small.end()) == standard);
    }
}

} // namespace

TEST_CASE("a small vector holds what a standard one does both inline and on the heap") {
    follow_a_standard_vector<0>();
    follow_a_standard_vector<3>();
}

} // namespace npcsim::testing::small_vector_test
