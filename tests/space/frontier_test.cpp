#include "space/frontier.hpp"

#include "core/dice.hpp"
#include "support/catch.hpp"

#include <set>

namespace npcsim::testing::frontier_test {

TEST_CASE("the frontier gives its lowest candidate, whatever the order of pushes and pops") {
    Rolls rolls(1);
    Frontier frontier;
    std::multiset<Frontier::Candidate> expected;
    for (int step = 0; step < 20'000; ++step) {
        // The frontier grows for a while, and then runs empty.
        if (expected.empty() || rolls.below(100) < (step / 1000 % 2 == 0 ? 60 : 35)) {
            const Frontier::Candidate high = rolls.below(50);
            const Frontier::Candidate candidate = high << 64 | rolls.below(50);
            frontier.push(candidate);
            expected.insert(candidate);
        } else {
            REQUIRE((frontier.pop() == expected.extract(expected.begin()).value()));
        }
        REQUIRE(frontier.empty() == expected.empty());
    }
}

} // namespace npcsim::testing::frontier_test
