#include "study/stats/comparison.hpp"

#include <algorithm>
#include <set>

namespace npcsim {
namespace {

bool is_same(const Contrast& contrast) {
    const std::int64_t pairs = contrast.differences->count;
    return contrast.baseline != nullptr && contrast.differences->is_all_zero() &&
           pairs == contrast.baseline->moments.count && pairs == contrast.tuned->moments.count;
}

/// Whether each metric had the same value in every run.
bool is_constant(const Variant& variant) {
    return std::all_of(variant.samples.begin(), variant.samples.end(),
                       [](const Sample& sample) { return sample.histogram.bins.size() <= 1; });
}

void judge(Contrast& contrast, double risk, bool runs_vary) {
    // Two or three equal differences in a row can be chance, yet they give an interval of zero width.
    constexpr std::int64_t fewest_equal_pairs = 4;
    contrast.strict = t_interval(*contrast.differences, *contrast.info, risk);
    if (!contrast.strict ||
        (runs_vary && contrast.strict->half_width() == 0 && contrast.differences->count < fewest_equal_pairs))
        return;
    if (contrast.strict->low > 0) contrast.verdict = Shift::higher;
    if (contrast.strict->high < 0) contrast.verdict = Shift::lower;
}

} // namespace

bool Contrast::is_unseen() const {
    const Moments& runs = tuned->moments;
    return verdict == Shift::same &&
           (runs.is_all_zero() || (info->kind == MetricKind::chance && runs.sum == runs.count));
}

std::optional<double> Contrast::change() const {
    const double base = baseline != nullptr ? mean_of(baseline->moments, *info).value_or(0) : 0;
    return base != 0 && differences->count > 0 ? std::optional(*mean_of(*differences, *info) / base) : std::nullopt;
}

std::optional<double> Contrast::pairing_gain() const {
    const double paired = variance_of(*differences, *info).value_or(0);
    if (paired == 0 || baseline == nullptr) return std::nullopt;
    return (variance_of(baseline->moments, *info).value_or(0) + variance_of(tuned->moments, *info).value_or(0)) /
           paired;
}

std::vector<Contrast> contrasts_of(const Results& results, std::size_t variant) {
    const Variant& base = results.variants[0];
    const Variant& tuning = results.variants[variant];
    std::vector<Contrast> contrasts;
    for (std::size_t i = 0; i < tuning.metrics.size(); ++i) {
        const std::optional<std::size_t> in_baseline = base.find(tuning.metrics[i].name);
        Contrast contrast{&tuning.metrics[i], in_baseline ? &base.samples[*in_baseline] : nullptr, &tuning.samples[i],
                          &tuning.differences[i]};
        if (is_same(contrast)) contrast.verdict = Shift::same;
        if (contrast.tuned->moments.count > 0 || (in_baseline && contrast.baseline->moments.count > 0))
            contrasts.push_back(contrast);
    }

    // The risk is divided among the verdicts by Bonferroni's rule. The chosen metrics share half of it, so they reach a
    // verdict sooner than the other metrics.
    const std::set<std::string_view> chosen(results.chosen_metrics.begin(), results.chosen_metrics.end());
    const auto is_chosen = [&](const Contrast& one) { return chosen.contains(one.info->name); };
    const auto others = std::count_if(contrasts.begin(), contrasts.end(), [&](const Contrast& one) {
        return one.verdict != Shift::same && !is_chosen(one);
    });
    const double risk = default_risk / static_cast<double>((std::ssize(results.variants) - 1) * results.looks *
                                                           (chosen.empty() ? 1 : 2));
    const bool runs_vary = !is_constant(base) || !is_constant(tuning);
    for (Contrast& contrast : contrasts) {
        if (contrast.verdict != Shift::same)
            judge(contrast, risk / static_cast<double>(is_chosen(contrast) ? std::ssize(chosen) : others), runs_vary);
    }
    return contrasts;
}

} // namespace npcsim
