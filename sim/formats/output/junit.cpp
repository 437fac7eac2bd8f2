#include "formats/output/junit.hpp"

#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace npcsim {
namespace {

/// XML has no way to hold most control characters, U+FFFE, U+FFFF or invalid UTF-8, so these are spelled out.
std::string with_xml_characters(std::string_view text) {
    const bool keeps_high_bytes = is_utf8(text);
    std::string result;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const bool is_noncharacter = text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf");
        if (is_noncharacter) result += text[2] == '\xbe' ? "\\ufffe" : "\\uffff";
        else if ((byte < ' ' && byte != '\n') || (byte > '~' && !keeps_high_bytes))
            result += fmt::format("\\x{:02x}", byte);
        else result += text.front();
        text.remove_prefix(is_noncharacter ? 3 : 1);
    }
    return result;
}

} // namespace

std::string to_junit(const std::string& suite, const std::vector<TestResult>& results) {
    if (results.empty()) return to_junit(suite, {{"finished, with nothing to check"}});
    const auto count = [&](TestResult::Kind kind) {
        return std::count_if(results.begin(), results.end(),
                             [&](const TestResult& result) { return result.kind == kind; });
    };
    const std::string suite_name = with_xml_characters(trimmed(suite));
    const auto add_totals = [&](pugi::xml_node parent, const char* tag) {
        pugi::xml_node node = parent.append_child(tag);
        node.append_attribute("name") = suite_name.c_str();
        node.append_attribute("tests") = results.size();
        node.append_attribute("failures") = count(TestResult::Kind::failure);
        node.append_attribute("errors") = count(TestResult::Kind::error);
        return node;
    };
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node cases = add_totals(add_totals(document.root(), "testsuites"), "testsuite");
    for (const TestResult& result : results) {
        pugi::xml_node test_case = cases.append_child("testcase");
        test_case.append_attribute("classname") = suite_name.c_str();
        test_case.append_attribute("name") = with_xml_characters(result.name).c_str();
        if (result.kind == TestResult::Kind::passed) continue;
        const std::string report = with_xml_characters(result.report);
        pugi::xml_node problem = test_case.append_child(result.kind == TestResult::Kind::failure ? "failure" : "error");
        problem.append_attribute("message") = report.substr(0, report.find('\n')).c_str();
        problem.text() = report.c_str();
    }
    std::ostringstream xml;
    document.save(xml, "  ");
    return xml.str();
}

} // namespace npcsim
