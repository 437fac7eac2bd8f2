#include "ops/support/placeholders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace npcsim::ops {
namespace {

constexpr std::string_view placeholder_metric = "placeholder_casts.skill.";

std::optional<std::string> warning_for_placeholders(const std::set<std::string>& skills) {
    if (skills.empty()) return std::nullopt;
    return fmt::format("the results leave out what {} would do, since {}. The metrics {}NAME count the uses.",
                       fmt::join(skills, ", "),
                       skills.size() == 1 ? "that skill is only a placeholder" : "those skills are only placeholders",
                       placeholder_metric);
}

} // namespace

std::optional<std::string> placeholder_warning(const Value& metrics) {
    std::set<std::string> skills;
    for (const auto& [name, value] : metrics.object()) {
        if (name.starts_with(placeholder_metric) && value.integer() > 0)
            skills.insert(name.substr(placeholder_metric.size()));
    }
    return warning_for_placeholders(skills);
}

std::optional<std::string> placeholder_warning(const Results& results) {
    std::set<std::string> skills;
    for (const Variant& variant : results.variants) {
        for (std::size_t i = 0; i < variant.samples.size(); ++i) {
            const std::string& name = variant.metrics[i].name;
            if (name.starts_with(placeholder_metric) && !variant.samples[i].moments.is_all_zero())
                skills.insert(name.substr(placeholder_metric.size()));
        }
    }
    return warning_for_placeholders(skills);
}

} // namespace npcsim::ops
