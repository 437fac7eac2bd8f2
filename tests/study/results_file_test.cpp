#include "study/results_file.hpp"
#include "support/catch.hpp"

namespace npcsim::testing::results_file_test {

TEST_CASE("a result file whose metric has more runs than its seeds is refused") {
    Results results;
    results.done = SeedSet(1, 1);
    results.variants.push_back(
        {"", "", 0, {}, MetricList(std::vector<MetricInfo>{{"kills", MetricKind::count}}), {Sample{}}});
    Sample& kills = results.variants[0].samples[0];
    kills.add(5, 1);
    CHECK(results_from_text(results_to_text(results), "a.json").variants[0].samples[0].moments.count == 1);
    kills.add(7, 2);
    CHECK_THROWS_WITH(results_from_text(results_to_text(results), "a.json"), NPCSIM_CONTAINS("more runs"));
}

} // namespace npcsim::testing::results_file_test
