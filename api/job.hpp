#pragma once

// What the jobs of the API share.

#include "conversions.hpp"
#include "formats/io/json.hpp"
#include "ops/context.hpp"
#include "ops/studies.hpp"

#include <fmt/format.h>

namespace npcsim::api {

/// Throws InputError unless a number of a request, if it is set, is within its range.
inline void check_range(const char* member, std::optional<std::int64_t> value, std::int64_t min, std::int64_t max) {
    if (value && (*value < min || *value > max))
        throw InputError(fmt::format("{} must be from {} to {}, not {}", member, min, max, *value));
}

/// A study has its tree already, and its JSON says more than that tree. Other results make their tree on demand.
/// The templates are static, because the library would otherwise export them.
inline const Value& tree_of_result(const ops::StudyResult& done) { return done.report; }
static Value tree_of_result(const auto& done) { return json_of(done); }

inline std::string json_text_of(const ops::StudyResult& done, const Value&) {
    std::string text;
    write_json(done, [&](const std::string& piece) { text += piece; });
    return text;
}
static std::string json_text_of(const auto&, const Value& tree) { return to_json(tree); }

/// Calls `job(ops_context)`, which gives a result of sim/ops, and then `convert(result, json_tree)`, which
/// gives the API's result. Adds the warnings and the JSON.
auto run_job(const Context& context, auto&& job, auto&& convert) {
    return with_public_errors([&] {
        check_range("threads", context.threads, 0, ops::max_threads);
        std::vector<std::string> warnings;
        const auto collect = [&](ops::MessageKind, const std::string& text) { warnings.push_back(text); };
        const auto done =
            job(ops::Context{npcsim::CancelToken(context.cancel.flag()), context.progress, collect, context.threads});
        const Value& json = tree_of_result(done);
        auto result = convert(done, json);
        result.json = json_text_of(done, json);
        if constexpr (requires { result.warnings; }) result.warnings = std::move(warnings);
        return result;
    });
}

inline std::optional<double> number_or_none(const Value& value) {
    return value.is_number() ? std::optional(value.number()) : std::nullopt;
}

inline std::string text_or_empty(const Value& value) { return value.is_null() ? "" : value.text(); }

/// From the `meter` of a result's JSON, if it has one. `tuning` picks the rows of one tuning of a comparison.
inline std::vector<MeterRow> meter_in(const Value& json, const Value& tuning = {}) {
    std::vector<MeterRow> rows;
    if (json["meter"].is_null()) return rows;
    for (const Value& row : json["meter"].list()) {
        if (row["tuning"] == tuning)
            rows.push_back({row["who"].text(), row["skill"].text(), text_or_empty(row["pet"]), row["uses"].number(),
                            row["damage"].number(), row["healing"].number(), row["overhealing"].number(),
                            row["absorbs"].number()});
    }
    return rows;
}

/// From the `expectations` of a result's JSON, which is null where the scenario has none.
inline std::vector<Expectation> expectations_in(const Value& json) {
    std::vector<Expectation> found;
    if (json["expectations"].is_null()) return found;
    for (const Value& one : json["expectations"].list())
        found.push_back({one["metric"].text(), number_or_none(one["value"]), one["met"].flag()});
    return found;
}

} // namespace npcsim::api
