#include "formats/output/junit.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::junit_test {

TEST_CASE("JUnit XML escapes markup and spells out the characters that XML cannot hold") {
    const std::string xml =
        to_junit("a\xef\xbf\xbf狼\xef\xbf\xbe", {{"<\"&\x1b", TestResult::Kind::failure, "one\n]]>"}, {"bad\xff"}});
    CHECK_SAYS(xml, R"(<testsuite name="a\uffff狼\ufffe" tests="2" failures="1" errors="0">)");
    CHECK_SAYS(xml, R"(name="&lt;&quot;&amp;\x1b")");
    CHECK_SAYS(xml, "<failure message=\"one\">one\n]]&gt;</failure>");
    CHECK_SAYS(xml, R"(name="bad\xff")");
}

TEST_CASE("a batch without expectations warns and still writes a report that has a test") {
    const Sandbox files;
    files.write("s.toml", "duration = '1s'\nscene.s.size = 9");
    CHECK_SAYS(files.npcsim({"batch", "s.toml", "--runs", "2", "--junit", "r.xml"}).err, "has no [expect]");
    CHECK_SAYS(files.read("r.xml"), R"(<testsuite name="npcsim batch" tests="1" failures="0")");
}

} // namespace npcsim::testing::junit_test
