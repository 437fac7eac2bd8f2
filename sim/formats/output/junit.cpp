#include "formats/output/junit.hpp"

#include "formats/io/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

std::string escaped_for_xml(std::string_view text) {
    const bool keeps_high_bytes = is_utf8(text);
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '<' || c == '>' || c == '&' || c == '"') result += fmt::format("&#{};", byte);
        else if ((byte < ' ' && c != '\n') || (byte > '~' && !keeps_high_bytes))
            result += fmt::format("\\x{:02x}", byte);
        else result += c;
    }
    return result;
}

} // namespace

std::string to_junit(const std::string& suite, const std::vector<TestResult>& results) {
    const auto count = [&](TestResult::Kind kind) {
        return std::count_if(results.begin(), results.end(),
                             [&](const TestResult& result) { return result.kind == kind; });
    };
    const std::string totals =
        fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}")", escaped_for_xml(suite), results.size(),
                    count(TestResult::Kind::failure), count(TestResult::Kind::error));
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", totals);
    for (const TestResult& result : results) {
        xml += fmt::format(R"(    <testcase classname="{}" name="{}")", escaped_for_xml(suite),
                           escaped_for_xml(result.name));
        const std::string report = escaped_for_xml(result.report);
        if (result.kind == TestResult::Kind::passed) xml += "/>\n";
        else
            xml += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                               result.kind == TestResult::Kind::failure ? "failure" : "error",
                               report.substr(0, report.find('\n')), report);
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace npcsim
