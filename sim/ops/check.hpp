#pragma once

// Lists every error and design warning of a scenario, without running it.

#include "formats/loader.hpp"

namespace npcsim::ops {

struct CheckResult {
    /// One line each.
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::vector<std::string> notes;
    /// Null if the scenario does not load.
    std::shared_ptr<const Content> content;
};

/// Bad input does not throw: it is the result.
CheckResult check(const Inputs& inputs);
Value json_of(const CheckResult& result);

} // namespace npcsim::ops
