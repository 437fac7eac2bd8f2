#include "formats/output/junit.hpp"
#include "support/catch.hpp"

namespace npcsim::testing::junit_test {

TEST_CASE("JUnit XML escapes markup and spells out the characters that XML cannot hold") {
    const std::string xml =
        to_junit("a\xef\xbf\xbf狼\xef\xbf\xbe", {{"<\"&\x1b", TestResult::Kind::failure, "one\n]]>"}, {"bad\xff"}});
    CHECK_SAYS(xml, R"(<testsuite name="a\uffff狼\ufffe" tests="2" failures="1" errors="0">)");
    CHECK_SAYS(xml, R"(name="&lt;&quot;&amp;\x1b")");
    CHECK_SAYS(xml, "<failure message=\"one\">one\n]]&gt;</failure>");
    CHECK_SAYS(xml, R"(name="bad\xff")");
}

} // namespace npcsim::testing::junit_test
