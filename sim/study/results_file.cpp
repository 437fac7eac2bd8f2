#include "study/results_file.hpp"

#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "replay/recording/recorder.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

void require(bool holds, const char* problem) {
    if (!holds) throw InputError(problem);
}

std::int64_t bounded(const Value& value, std::int64_t min,
                     std::int64_t max = std::numeric_limits<std::int64_t>::max()) {
    require(value.integer() >= min && value.integer() <= max, "a number is out of range");
    return value.integer();
}

Wide wide_from(const Value& value) {
    std::string_view digits = value.text();
    const bool is_negative = digits.starts_with('-');
    digits.remove_prefix(is_negative ? 1 : 0);
    require(!digits.empty() && digits.size() <= 33 && digits.find_first_not_of("0123456789") == std::string_view::npos,
            "a sum is no number");
    Wide number = 0;
    for (const char digit : digits) number = number * 10 + (digit - '0');
    return is_negative ? -number : number;
}

template <class Enum> Enum choice_from(const Value& value) {
    const std::optional<Enum> choice = from_word<Enum>(value.text());
    require(choice.has_value(), "a kind is unknown");
    return *choice;
}

Value tree_of(const Moments& moments) {
    return Value::List{moments.count, fmt::to_string(moments.sum), fmt::to_string(moments.square_high),
                       fmt::to_string(moments.square_low)};
}

Moments moments_from(const Value& tree) {
    const Value::List& fields = tree.list();
    require(fields.size() == 4, "moments have four parts");
    return {bounded(fields[0], 0, max_merged_runs), wide_from(fields[1]), wide_from(fields[2]), wide_from(fields[3])};
}

Value tree_of(const SeedSet& seeds) {
    Value::List spans;
    for (const SeedSet::Span& span : seeds.spans())
        spans.emplace_back(Value::Object{{"first", span.first}, {"count", span.end - span.first}});
    return spans;
}

SeedSet seeds_from(const Value& tree) {
    SeedSet seeds;
    for (const Value& span : tree.list()) {
        const std::int64_t count = bounded(span["count"], 0, max_merged_runs);
        seeds.add(SeedSet(bounded(span["first"], 0, std::numeric_limits<std::int64_t>::max() - count), count));
        require(seeds.size() <= max_merged_runs, "it has too many runs");
    }
    return seeds;
}

Value tree_of(const Variant& variant) {
    Value::List metrics;
    for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
        const Histogram& histogram = variant.samples[i].histogram;
        Value::List bins;
        for (const Histogram::Bin& bin : histogram.bins)
            bins.insert(bins.end(), {bin.lowest.value, bin.lowest.seed, bin.count});
        Value& metric = metrics.emplace_back(Value::Object{{"name", variant.metrics[i].name},
                                                           {"kind", word(variant.metrics[i].kind)},
                                                           {"moments", tree_of(variant.samples[i].moments)},
                                                           {"bits", histogram.bits},
                                                           {"bins", bins},
                                                           {"highest", histogram.highest.value},
                                                           {"highest_seed", histogram.highest.seed}});
        if (!variant.differences.empty()) metric.add("differences", tree_of(variant.differences[i]));
    }
    return Value::Object{{"name", variant.name},
                         {"command", variant.command},
                         {"seed_shift", variant.seed_shift},
                         {"point", variant.point},
                         {"metrics", std::move(metrics)}};
}

Sample sample_from(const Value& metric) {
    Sample sample{moments_from(metric["moments"]), {}};
    sample.histogram.bits = static_cast<int>(bounded(metric["bits"], 1, Histogram::all_bits));
    const Value::List& bins = metric["bins"].list();
    std::int64_t runs = 0;
    for (std::size_t i = 0; i + 2 < bins.size(); i += 3) {
        sample.histogram.add(
            {{bounded(bins[i], 0), bounded(bins[i + 1], 0)}, bounded(bins[i + 2], 1, sample.moments.count - runs)});
        runs += bins[i + 2].integer();
    }
    require(runs == sample.moments.count, "a histogram does not have every run");
    sample.histogram.highest = {bounded(metric["highest"], no_reading), bounded(metric["highest_seed"], 0)};
    return sample;
}

/// `earlier` are the metrics of the variant before, which this variant shares if it has the same.
Variant variant_from(const Value& tree, bool has_differences, const MetricList& earlier) {
    std::vector<MetricInfo> infos;
    Variant variant{tree["name"].text(), tree["command"].text(), tree["seed_shift"].integer(), tree["point"]};
    for (const Value& metric : tree["metrics"].list()) {
        infos.push_back({metric["name"].text(), choice_from<MetricKind>(metric["kind"])});
        variant.samples.push_back(sample_from(metric));
        if (has_differences) variant.differences.push_back(moments_from(metric["differences"]));
    }
    variant.metrics = earlier.shared_with(infos);
    return variant;
}

Value tree_of(const Expectation& expectation) {
    const auto bound = [](std::optional<double> number) { return number ? Value(*number) : Value(); };
    return Value::Object{{"metric", expectation.row},
                         {"min", bound(expectation.min)},
                         {"max", bound(expectation.max)},
                         {"each", expectation.each},
                         {"origin", expectation.origin.describe()}};
}

Expectation expectation_from(const Value& tree) {
    const auto bound = [](const Value& number) {
        return number.is_null() ? std::nullopt : std::optional(number.number());
    };
    return {{tree["metric"].text(), ""},
            bound(tree["min"]),
            bound(tree["max"]),
            tree["each"].flag(),
            Origin::of(tree["origin"].text())};
}

Results results_from(const Value& tree) {
    Results results;
    results.kind = choice_from<StudyKind>(tree["kind"]);
    results.title = tree["title"].text();
    results.command = tree["command"].text();
    results.fingerprint = tree["fingerprint"].text();
    for (const Value& expectation : tree["expectations"].list())
        results.expectations.push_back(expectation_from(expectation));
    for (const Value& metric : tree["chosen_metrics"].list()) results.chosen_metrics.push_back(metric.text());
    results.settings_that_differ = tree["settings_that_differ"];
    results.looks = bounded(tree["looks"], 1, 1000);
    results.stop = tree["stop"];
    results.about = tree["about"];
    results.planned = seeds_from(tree["planned"]);
    results.shards = bounded(tree["shards"], 0, max_shards);
    results.shard = bounded(tree["shard"], std::min<std::int64_t>(results.shards, 1), results.shards);
    results.done = seeds_from(tree["done"]);
    for (const Value& variant : tree["arms"].list())
        results.variants.push_back(
            variant_from(variant, results.kind == StudyKind::compare && !results.variants.empty(),
                         results.variants.empty() ? MetricList() : results.variants.back().metrics));
    require(!results.variants.empty(), "it has no runs");
    const std::int64_t runs = results.done.size();
    for (const Variant& variant : results.variants) {
        for (const Sample& sample : variant.samples)
            require(sample.moments.count <= runs, "a metric has more runs than it");
        for (const Moments& pairs : variant.differences) require(pairs.count <= runs, "a metric has more runs than it");
    }
    return results;
}

} // namespace

std::string results_to_text(const Results& results) {
    Value::List expectations;
    for (const Expectation& expectation : results.expectations) expectations.push_back(tree_of(expectation));
    const Value study =
        Value::Object{{"kind", word(results.kind)},
                      {"title", results.title},
                      {"command", results.command},
                      {"fingerprint", results.fingerprint},
                      {"expectations", std::move(expectations)},
                      {"chosen_metrics", Value::List(results.chosen_metrics.begin(), results.chosen_metrics.end())},
                      {"settings_that_differ", results.settings_that_differ},
                      {"looks", results.looks},
                      {"stop", results.stop},
                      {"planned", tree_of(results.planned)},
                      {"shard", results.shard},
                      {"shards", results.shards},
                      {"about", results.about},
                      {"done", tree_of(results.done)}};
    // A tree takes ten times the memory of its text, so the variants are appended to the text one at a time.
    std::string text = to_json(study);
    text.pop_back();
    text += R"(,"arms":[)";
    for (const Variant& variant : results.variants) {
        if (&variant != results.variants.data()) text += ',';
        text += to_json(tree_of(variant));
    }
    text += "]}";
    text.insert(0, fmt::format(R"({{"npcsim_results":{},"checksum":"{}","study":)", results_format,
                               format_hash(hash_text(text))));
    text += "}\n";
    return text;
}

Results results_from_text(std::string_view text, const std::string& name) {
    if (text.substr(0, 100).find("\"npcsim_results\"") == std::string_view::npos)
        throw InputError(
            name +
            ": this is no result file. 'npcsim batch --results F' makes one; the output of --json is not enough.");
    try {
        const Value tree = parse_json(text.substr(text.find('{') == std::string_view::npos ? 0 : text.find('{')));
        if (tree["npcsim_results"].integer() != results_format)
            throw InputError(
                fmt::format("it has format {}, which needs a newer npcsim", tree["npcsim_results"].integer()));
        require(tree["checksum"].text() == format_hash(hash_text(to_json(tree["study"]))),
                "it does not match its checksum");
        return results_from(tree["study"]);
    } catch (const InputError& problem) {
        throw InputError(
            fmt::format("{}: cannot read the results: {}. Restore the file, or run it again.", name, problem.what()));
    }
}

} // namespace npcsim
