#include "study/runner/stopping.hpp"

#include "core/error.hpp"
#include "settings/numbers.hpp"
#include "study/stats/comparison.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

bool is_precise(const Results& results, const Margin& margin) {
    for (const std::string& metric : results.leading_metrics()) {
        for (const Variant& variant : results.variants) {
            const std::optional<std::size_t> i = variant.find(metric);
            if (!i) continue;
            // The precision of a chance is that of the interval which the report shows.
            const std::optional<Interval> interval =
                variant.interval(*i, {.is_for_decision = variant.metrics[*i].kind != MetricKind::chance});
            if (!interval ||
                interval->half_width() > margin.around(*mean_of(variant.samples[*i].moments, variant.metrics[*i])))
                return false;
        }
    }
    return true;
}

/// Whether every watched metric has a verdict in every tuning. A metric that no run has changed counts as settled only
/// if no other metric has changed either, and if the metric is not itself too rare to have happened.
bool is_clear(const Results& results) {
    const std::vector<std::string> leading = results.leading_metrics();
    const std::set<std::string_view> watched(leading.begin(), leading.end());
    for (std::size_t variant = 1; variant < results.variants.size(); ++variant) {
        const std::vector<Contrast> contrasts = contrasts_of(results, variant);
        const bool changes_nothing = std::all_of(contrasts.begin(), contrasts.end(),
                                                 [](const Contrast& one) { return one.verdict == Shift::same; });
        const Value& settings = results.settings_that_differ;
        const bool has_same_settings = settings.is<Value::List>() && settings.list().at(variant - 1).list().empty();
        const bool may_be_rare = !has_same_settings && std::ranges::any_of(contrasts, [&](const Contrast& one) {
            return watched.contains(one.info->name) && one.is_unseen();
        });
        const auto settled = std::count_if(contrasts.begin(), contrasts.end(), [&](const Contrast& one) {
            return one.is_clear() && watched.contains(one.info->name);
        });
        if ((!changes_nothing || may_be_rare) && settled < std::ssize(watched)) return false;
    }
    return true;
}

} // namespace

Margin Margin::parse(std::string_view text, std::string_view option) {
    const bool is_relative = text.ends_with('%');
    const std::optional<Decimal> number = parse_decimal(trimmed(text.substr(0, text.size() - (is_relative ? 1 : 0))));
    if (!number || number->digits < 0)
        throw InputError(
            fmt::format("{} must be a share such as 1%, or an amount such as 0.02, not '{}'", option, text));
    return {static_cast<double>(number->digits) / static_cast<double>(number->divisor) / (is_relative ? 100 : 1),
            is_relative};
}

// Each look uses up some of a verdict's risk, so `until_clear` looks less often than `precision` does.
std::vector<std::int64_t> RunPlan::looks() const {
    std::vector<std::int64_t> counts;
    for (std::int64_t count = min_runs; count < max_runs && (precision || until_clear);
         count += until_clear ? count : (count + 3) / 4)
        counts.push_back(count);
    counts.push_back(max_runs);
    return counts;
}

SeedSet RunPlan::own_seeds(const Study& study) const {
    const SeedSet all = study.seeds(0, max_runs);
    return shard == 0 ? all : all.share(shard - 1, shards);
}

void run_plan(Study& study, const RunPlan& plan, const WorkerPool& pool) {
    Results& results = study.results;
    const std::vector<std::int64_t> looks = plan.looks();
    const SeedSet own = plan.own_seeds(study);
    if (const SeedSet surplus = results.done.without(own); !surplus.empty())
        throw InputError(fmt::format("the results to resume have seeds {}, which this command would not run. Use the "
                                     "same --seed, --runs and --shard.",
                                     surplus.text()));
    results.looks = plan.until_clear ? std::ssize(looks) : 1;
    results.shard = plan.shard;
    results.shards = plan.shards;
    results.stop = {};
    bool is_met = false;
    for (auto look = looks.begin(); look != looks.end() && !is_met; ++look) {
        results.planned = study.seeds(0, *look);
        if (!results.done.without(results.planned).empty()) continue; // a resumed study is past this look
        study.run(results.planned.shared_with(own), pool);
        is_met = (!plan.precision || is_precise(results, *plan.precision)) && (!plan.until_clear || is_clear(results));
    }
    if (!plan.precision && !plan.until_clear) return;
    const std::vector<std::string> watched = results.leading_metrics();
    results.stop = Value::Object{{"rule", plan.until_clear ? "until_clear" : "precision"},
                                 {"metrics", Value::List(watched.begin(), watched.end())},
                                 {"met", is_met}};
}

} // namespace npcsim
