#include "study/results.hpp"

#include "core/error.hpp"
#include "metrics/expectations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

std::int64_t lowest_seed_of(const Results& results) {
    return results.done.empty() ? std::numeric_limits<std::int64_t>::max() : results.done[0];
}

} // namespace

std::size_t Variant::index_of_metric(const std::string& metric, std::string_view asker) const {
    const std::optional<std::size_t> index = find(metric);
    return index ? *index : find_metric(metrics.infos(), metric, asker);
}

void Details::merge(const Details& other) {
    for (const auto& [key, sum] : other.sums) sums[key].merge(sum);
    for (const auto& [key, sample] : other.samples) samples[key].merge(sample);
}

void Details::each_under(const DetailKey& prefix,
                         const std::function<void(const DetailKey&, const Moments&)>& visit) const {
    for (auto sum = sums.lower_bound(prefix); sum != sums.end(); ++sum) {
        const auto [unmatched, rest] = std::ranges::mismatch(prefix, sum->first);
        if (unmatched != prefix.end()) break;
        visit({rest, sum->first.end()}, sum->second);
    }
}

void Details::add_under(const DetailKey& prefix, const Figures& figures) {
    DetailKey key = prefix;
    for (const auto& [rest, value] : figures) {
        key.resize(prefix.size() + rest.size());
        std::ranges::copy(rest, key.begin() + std::ssize(prefix));
        sums[key].add(value);
    }
}

Moments Details::over(const DetailKey& key, std::int64_t runs) const {
    const auto found = sums.find(key);
    Moments moments = found != sums.end() ? found->second : Moments{};
    moments.count = runs;
    return moments;
}

std::optional<Interval> Variant::interval(std::size_t metric, IntervalOptions options) const {
    if (const std::optional<std::size_t> duration = find("duration_ms"))
        options.smallest_event =
            smallest_event_of(metrics[metric], mean_of(samples[*duration].moments, metrics[*duration]).value_or(0));
    const Sample& sample = samples[metric];
    options.has_no_negative_run = metrics[metric].kind == MetricKind::formula && sample.moments.count > 0 &&
                                  sample.histogram.at_rank(1).value >= 0;
    return interval_of(sample.moments, metrics[metric], options);
}

void Variant::merge(const Variant& other) {
    details.merge(other.details);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].merge(other.samples[i]);
    for (std::size_t i = 0; i < differences.size(); ++i) differences[i].merge(other.differences[i]);
}

Variant Variant::emptied() const {
    return {name,
            command,
            seed_shift,
            point,
            metrics,
            std::vector<Sample>(samples.size()),
            std::vector<Moments>(differences.size())};
}

void Results::merge(const Results& other) {
    done.add(other.done);
    for (std::size_t variant = 0; variant < variants.size(); ++variant)
        variants[variant].merge(other.variants[variant]);
}

Results Results::emptied() const {
    Results empty = *this;
    empty.done = {};
    for (Variant& variant : empty.variants) variant = variant.emptied();
    return empty;
}

SeedSet Results::unfinished_seeds(const SeedSet& finished) const {
    return (shard == 0 ? planned : planned.share(shard - 1, shards)).without(finished);
}

std::string Results::headline_metric() const {
    if (!chosen_metrics.empty()) return chosen_metrics.front();
    const auto has_been_above_0 = [&](std::string_view metric) {
        return std::any_of(variants.begin(), variants.end(), [&](const Variant& variant) {
            return variant.find(metric) && variant.samples[*variant.find(metric)].moments.sum > 0;
        });
    };
    if (has_been_above_0("loss_rate") || has_been_above_0("win_rate")) return "win_rate";
    if (has_boss_and_adds()) return "time_to_kill_ms." + boss;
    for (const char* metric : {"time_to_kill_ms", "damage_dealt", "damage_taken"}) {
        if (has_been_above_0(metric)) return metric;
    }
    return "events";
}

bool Results::has_boss_and_adds() const {
    return !boss.empty() && std::ranges::any_of(variants, [&](const Variant& variant) {
        const auto total = [&](const std::string& metric) {
            return variant.find(metric) ? variant.samples[*variant.find(metric)].moments.sum : 0;
        };
        return total("damage_dealt." + boss) > 0 && total("kills") > total("kills." + boss);
    });
}

std::vector<std::string> Results::leading_metrics() const {
    return chosen_metrics.empty() ? std::vector{headline_metric()} : chosen_metrics;
}

void check_same_study(const Results& a, const std::string& a_name, const Results& b, const std::string& b_name) {
    if (a.kind != b.kind)
        throw InputError(
            fmt::format("{} does not match {}: it is of '{}', not '{}'", b_name, a_name, word(b.kind), word(a.kind)));
    const auto same_metrics = [](const Variant& x, const Variant& y) { return x.metrics == y.metrics; };
    if (a.questions.meter != b.questions.meter || a.questions.losses != b.questions.losses)
        throw InputError(fmt::format(
            "{} does not match {}: they differ in --by or --why. Run both with the same options.", b_name, a_name));
    if (a.fingerprint != b.fingerprint)
        throw InputError(fmt::format(
            "{} does not match {}: its scenario, tunings or rules revision differ. Run it again from the same files.",
            b_name, a_name));
    if (!std::equal(a.variants.begin(), a.variants.end(), b.variants.begin(), b.variants.end(), same_metrics))
        throw InputError(
            fmt::format("{} does not match {}: it has other metrics. Run it again with the same version of npcsim.",
                        b_name, a_name));
}

void ResultJoiner::add(const std::string& name, Results results) {
    const std::string label =
        results.shard == 0 ? name : fmt::format("{} (shard {}/{})", name, results.shard, results.shards);
    Results plan;
    plan.planned = results.planned;
    plan.shard = results.shard;
    plan.shards = results.shards;
    plan.done = results.done;
    const bool is_first = files_.empty();
    if (!is_first) check_same_study(joined_, lowest_label_, results, label);
    if (is_first || lowest_seed_of(plan) < lowest_seed_) {
        std::swap(joined_, results);
        lowest_label_ = label;
        lowest_seed_ = lowest_seed_of(plan);
    }
    files_.push_back({label, std::move(plan)});
    if (is_first) return;
    for (std::size_t i = 0; i < joined_.variants.size(); ++i) joined_.variants[i].merge(results.variants[i]);
    joined_.looks = std::max(joined_.looks, results.looks);
}

Results ResultJoiner::finish() {
    std::ranges::stable_sort(files_, {}, [](const File& file) { return lowest_seed_of(file.plan); });
    joined_.done = {};
    for (const File& file : files_) {
        if (!file.plan.done.shared_with(joined_.done).empty()) refuse_overlap(file);
        joined_.done.add(file.plan.done);
    }
    check_nothing_missing();
    if (files_.size() > 1) joined_.stop = {};
    joined_.planned = joined_.done;
    joined_.shard = joined_.shards = 0;
    return std::move(joined_);
}

void ResultJoiner::refuse_overlap(const File& file) const {
    const auto shared_with = [&](const File& other) { return other.plan.done.shared_with(file.plan.done); };
    const File& earlier = *std::ranges::find_if(files_, [&](const File& other) { return !shared_with(other).empty(); });
    throw InputError(fmt::format("{} overlaps {}: both have seeds {}. Leave one out.", file.label, earlier.label,
                                 shared_with(earlier).text()));
}

void ResultJoiner::check_nothing_missing() const {
    for (const auto& [label, plan] : files_) {
        if (const SeedSet lacking = plan.unfinished_seeds(joined_.done); !lacking.empty())
            throw InputError(fmt::format("{} is unfinished: it lacks seeds {}. Run its command again with --resume.",
                                         label, lacking.text()));
    }
    for (const auto& [label, plan] : files_) {
        if (plan.shards == 0 || plan.planned.without(joined_.done).empty()) continue;
        std::vector<std::string> missing;
        for (std::int64_t shard = 0; shard < plan.shards; ++shard) {
            if (!plan.planned.share(shard, plan.shards).without(joined_.done).empty())
                missing.push_back(fmt::format("{}/{}", shard + 1, plan.shards));
        }
        throw InputError(fmt::format("{} lacks its fellows: shard {} {} missing. Give every shard's file.", label,
                                     fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are"));
    }
}

} // namespace npcsim
