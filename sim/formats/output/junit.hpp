#pragma once

#include <string>
#include <vector>

namespace npcsim {

struct TestResult {
    enum class Kind : std::uint8_t { passed, failure, error };
    std::string name;
    Kind kind = Kind::passed;
    std::string report{}; // the first line is the JUnit message
};

/// Returns the JUnit XML that CI systems read. It has no timings, so equal results give equal files. Jenkins rejects a
/// report without tests, so no results give one test that passed.
std::string to_junit(const std::string& suite, const std::vector<TestResult>& results);

} // namespace npcsim
