#include "ops/check.hpp"

#include "formats/output/printable.hpp"
#include "metrics/expectations.hpp"
#include "settings/lint/design_review.hpp"

namespace npcsim::ops {

CheckResult check(const Inputs& inputs) {
    CheckResult result;
    Diagnostics diagnostics = Diagnostics::thorough();
    diagnostics.attempt([&] {
        const Scenario scenario = load(inputs, diagnostics).scenario;
        result.content = scenario.content;
        review_design(scenario, diagnostics);
        report_unknown_metrics(scenario.expectations, *scenario.content, diagnostics);
    });
    // A file's reader reports all of its errors in one message, with a line for each.
    for (const std::string& message : diagnostics.errors()) {
        for (const std::string_view line : split_lines(message)) result.errors.emplace_back(line);
    }
    result.warnings = diagnostics.warnings();
    result.notes = diagnostics.notes();
    return result;
}

Value json_of(const CheckResult& result) {
    return Value::Object{{"errors", Value::List(result.errors.begin(), result.errors.end())},
                         {"warnings", Value::List(result.warnings.begin(), result.warnings.end())},
                         {"notes", Value::List(result.notes.begin(), result.notes.end())}};
}

} // namespace npcsim::ops
