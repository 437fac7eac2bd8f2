#include "study/results.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

/// Results, each with the name of its file.
using ResultFiles = std::vector<std::pair<std::string, Results>>;

std::string label_of(const ResultFiles::value_type& file) {
    return file.second.shard == 0 ? file.first
                                  : fmt::format("{} (shard {}/{})", file.first, file.second.shard, file.second.shards);
}

void check_nothing_missing(const ResultFiles& files, const SeedSet& done) {
    for (const auto& file : files) {
        const Results& results = file.second;
        const SeedSet own =
            results.shard == 0 ? results.planned : results.planned.share(results.shard - 1, results.shards);
        if (!own.without(done).empty())
            throw InputError(fmt::format("{} is unfinished: it lacks seeds {}. Run its command again with --resume.",
                                         label_of(file), own.without(done).text()));
    }
    for (const auto& file : files) {
        const Results& results = file.second;
        std::vector<std::string> missing;
        for (std::int64_t shard = 0; shard < results.shards; ++shard) {
            if (!results.planned.share(shard, results.shards).without(done).empty())
                missing.push_back(fmt::format("{}/{}", shard + 1, results.shards));
        }
        if (!missing.empty())
            throw InputError(
                fmt::format("{} lacks its fellows: shard {} missing. Give every shard's file.", label_of(file),
                            fmt::format("{} {}", fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are")));
    }
}

} // namespace

std::optional<std::size_t> Variant::find(std::string_view metric) const {
    const auto found =
        std::find_if(metrics.begin(), metrics.end(), [&](const MetricInfo& info) { return info.name == metric; });
    return found != metrics.end() ? std::optional<std::size_t>(found - metrics.begin()) : std::nullopt;
}

void Results::merge(const Results& other) {
    done.add(other.done);
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        for (std::size_t i = 0; i < variants[variant].samples.size(); ++i)
            variants[variant].samples[i].merge(other.variants[variant].samples[i]);
        for (std::size_t i = 0; i < variants[variant].differences.size(); ++i)
            variants[variant].differences[i].merge(other.variants[variant].differences[i]);
    }
}

Results Results::emptied() const {
    Results empty = *this;
    empty.done = {};
    for (Variant& variant : empty.variants) {
        variant.samples.assign(variant.samples.size(), {});
        variant.differences.assign(variant.differences.size(), {});
    }
    return empty;
}

std::string Results::headline_metric() const {
    if (!chosen_metrics.empty()) return chosen_metrics.front();
    const auto has_been_above_0 = [&](std::string_view metric) {
        return std::any_of(variants.begin(), variants.end(), [&](const Variant& variant) {
            return variant.find(metric) && variant.samples[*variant.find(metric)].moments.sum > 0;
        });
    };
    if (has_been_above_0("loss_rate") || has_been_above_0("win_rate")) return "win_rate";
    for (const char* metric : {"time_to_kill_ms", "damage_dealt", "damage_taken"}) {
        if (has_been_above_0(metric)) return metric;
    }
    return "events";
}

std::vector<std::string> Results::leading_metrics() const {
    return chosen_metrics.empty() ? std::vector{headline_metric()} : chosen_metrics;
}

void check_same_study(const Results& a, const std::string& a_name, const Results& b, const std::string& b_name) {
    if (a.kind != b.kind)
        throw InputError(
            fmt::format("{} does not match {}: it is of '{}', not '{}'", b_name, a_name, word(b.kind), word(a.kind)));
    const auto same_metrics = [](const Variant& x, const Variant& y) { return x.metrics == y.metrics; };
    if (a.fingerprint != b.fingerprint)
        throw InputError(fmt::format(
            "{} does not match {}: its scenario, tunings or rules revision differ. Run it again from the same files.",
            b_name, a_name));
    if (!std::equal(a.variants.begin(), a.variants.end(), b.variants.begin(), b.variants.end(), same_metrics))
        throw InputError(
            fmt::format("{} does not match {}: it has other metrics. Run it again with the same version of npcsim.",
                        b_name, a_name));
}

Results join(ResultFiles files) {
    // The files are sorted by their first seed, so that the order of the arguments changes nothing.
    const auto start = [](const auto& file) {
        return file.second.done.empty() ? std::numeric_limits<std::int64_t>::max() : file.second.done[0];
    };
    std::stable_sort(files.begin(), files.end(), [&](const auto& a, const auto& b) { return start(a) < start(b); });
    Results joined = files.front().second.emptied();
    for (auto file = files.begin(); file != files.end(); ++file) {
        check_same_study(joined, label_of(files.front()), file->second, label_of(*file));
        for (auto earlier = files.begin(); earlier != file && !joined.done.shared_with(file->second.done).empty();
             ++earlier) {
            const SeedSet shared = earlier->second.done.shared_with(file->second.done);
            if (!shared.empty())
                throw InputError(fmt::format("{} overlaps {}: both have seeds {}. Leave one out.", label_of(*file),
                                             label_of(*earlier), shared.text()));
        }
        joined.merge(file->second);
        joined.looks = std::max(joined.looks, file->second.looks);
    }
    check_nothing_missing(files, joined.done);
    if (files.size() > 1) joined.stop = {};
    joined.planned = joined.done;
    joined.shard = joined.shards = 0;
    return joined;
}

} // namespace npcsim
