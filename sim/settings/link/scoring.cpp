#include "settings/link/builder.hpp"

#include "core/error.hpp"
#include "formula/tokens.hpp"
#include "settings/formula_errors.hpp"
#include "settings/setting_numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

/// Sorts the names in an own metric's formula into settings and metrics.
void sort_names_of(const Builder& builder, OwnMetric& metric) {
    const std::vector<Token> tokens = tokens_of(metric.key + ".formula", metric.formula);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::name || tokens[i + 1].text == "(") continue;
        const std::string& name = tokens[i].text;
        if (i >= 2 && tokens[i - 2].text == "lookup" && tokens[i - 1].text == "(") {
            builder.content.referenced.insert("lookup." + name);
        } else if (name == "seed") {
            builder.error(metric, "formula", "cannot read the seed, which is no measure of a run. Remove it.");
        } else if (const std::optional<double> number = number_of_setting(builder.settings, name)) {
            metric.settings[name] = *number;
            builder.content.referenced.insert(name);
        } else {
            metric.metrics.push_back(name);
        }
    }
}

/// Puts each own metric after those that it reads, and reports any that read each other.
void order_own_metrics(const Builder& builder) {
    std::vector<OwnMetric>& waiting = builder.content.own_metrics;
    std::vector<OwnMetric> ordered;
    while (!waiting.empty()) {
        std::set<std::string> unknown;
        for (const OwnMetric& metric : waiting) unknown.insert(metric.row);
        const auto ready = std::stable_partition(waiting.begin(), waiting.end(), [&](const OwnMetric& metric) {
            return std::ranges::any_of(metric.metrics, [&](const std::string& name) {
                return unknown.contains(name.substr(0, name.find('.')));
            });
        });
        if (ready == waiting.end()) {
            builder.error(waiting.front(), "formula",
                          fmt::format("cannot be worked out, since a metric reads itself or they read each other: {}. "
                                      "Break the circle, or give the metric a name of its own.",
                                      fmt::join(unknown, ", ")));
            break;
        }
        std::move(ready, waiting.end(), std::back_inserter(ordered));
        waiting.erase(ready, waiting.end());
    }
    waiting = std::move(ordered);
}

void link_price(const Builder& builder, const ItemType& item) {
    constexpr Real highest_price = 1e12;
    const Value& written = builder.row_of(item).value("price");
    try {
        const Real price = written.is_number()
                               ? written.number()
                               : evaluate_over_settings(item.key + ".price", written.text(), builder.settings);
        if (price < 0 || price > highest_price)
            return builder.error(item, "price", "must be from 0 to 1,000,000,000,000");
        builder.content.prices[builder.register_name(item.row, builder.origin(item, ""))] =
            static_cast<std::int64_t>(round_nearest(price * 1e6));
    } catch (const InputError& problem) {
        builder.diagnostics.error(builder.origin(item, "price"), problem.what());
    }
}

} // namespace

void link_prices(const Builder& builder) {
    Content& content = builder.content;
    for (const ItemType& item : content.item_types) {
        if (item.price) link_price(builder, item);
    }
    if (content.prices.empty()) return;
    std::set<const DropGroup*> attribute_groups;
    for (const DropGroup& group : content.drop_groups) {
        for (const DropEntry& entry : group.items) attribute_groups.insert(entry.attribute_group);
    }
    std::set<Name> warned;
    for (const DropGroup& group : content.drop_groups) {
        for (const DropEntry& entry : group.items) {
            if (attribute_groups.contains(&group) || content.prices.contains(entry.name) ||
                !warned.insert(entry.name).second)
                continue;
            builder.diagnostics.warn(
                "items have no price", builder.origin(group, "items"),
                fmt::format("'{}' has no price, so it adds nothing to loot_value. Set item.{}.price, "
                            "to 0 if it is worthless.",
                            entry.item, toml_key(entry.item)));
        }
    }
}

void link_own_metrics(const Builder& builder) {
    for (OwnMetric& metric : builder.content.own_metrics) {
        metric.origin = builder.origin(metric, "formula").describe();
        if (!is_formula_name(metric.row) || metric.row.find('.') != std::string::npos)
            builder.diagnostics.error(builder.origin(metric, ""),
                                      fmt::format("'{}' cannot name a metric. Use letters, digits and underscores, "
                                                  "and begin with a letter.",
                                                  metric.row));
        if (metric.formula.empty())
            builder.error(metric, "formula", R"(is missing. Give one such as formula = "exp / kills".)");
        try {
            sort_names_of(builder, metric);
        } catch (const FormulaError& error) {
            builder.diagnostics.error(builder.origin(metric, "formula"), describe(error));
        }
    }
    order_own_metrics(builder);
}

} // namespace npcsim
