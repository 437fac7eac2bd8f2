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

void add_sample(Value& tree, const Sample& sample) {
    const Histogram& histogram = sample.histogram;
    Value::List bins;
    for (const Histogram::Bin& bin : histogram.bins)
        bins.insert(bins.end(), {bin.lowest.value, bin.lowest.seed, bin.count});
    tree.add("moments", moments_tree(sample.moments)).add("bits", histogram.bits).add("bins", std::move(bins));
    tree.add("highest", histogram.bins.empty() ? -1 : histogram.highest.value)
        .add("highest_seed", histogram.highest.seed);
}

Sample sample_from(const Value& tree, Reading lowest = 0) {
    Sample sample{moments_from(tree["moments"]), {}};
    sample.histogram.bits = static_cast<int>(bounded(tree["bits"], 1, Histogram::all_bits));
    const Value::List& bins = tree["bins"].list();
    std::int64_t runs = 0;
    for (std::size_t i = 0; i + 2 < bins.size(); i += 3) {
        sample.histogram.add({{bounded(bins[i], lowest), bounded(bins[i + 1], 0)},
                              bounded(bins[i + 2], 1, sample.moments.count - runs)});
        runs += bins[i + 2].integer();
    }
    require(runs == sample.moments.count, "a histogram does not have every run");
    if (runs > 0) sample.histogram.highest = {bounded(tree["highest"], lowest), bounded(tree["highest_seed"], 0)};
    return sample;
}

Value::List tree_of(const Details& details) {
    Value::List list;
    const auto entry_for = [&](const DetailKey& key) -> Value& {
        return list.emplace_back().add("key", Value::List(key.begin(), key.end()));
    };
    for (const auto& [key, sum] : details.sums) entry_for(key).add("moments", moments_tree(sum));
    for (const auto& [key, sample] : details.samples) add_sample(entry_for(key), sample);
    return list;
}

Details details_from(const Value& tree) {
    Details details;
    if (tree.is_null()) return details;
    for (const Value& entry : tree.list()) {
        DetailKey key;
        for (const Value& part : entry["key"].list()) key.push_back(part.text());
        if (entry["bins"].is_null()) details.sums[key] = moments_from(entry["moments"]);
        else details.samples[key] = sample_from(entry);
    }
    return details;
}

Value tree_of(const Variant& variant) {
    Value::List metrics;
    for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
        Value& metric = metrics.emplace_back(
            Value::Object{{"name", variant.metrics[i].name}, {"kind", word(variant.metrics[i].kind)}});
        add_sample(metric, variant.samples[i]);
        if (!variant.differences.empty()) metric.add("differences", moments_tree(variant.differences[i]));
    }
    Value tree = Value::Object{{"name", variant.name},
                               {"command", variant.command},
                               {"seed_shift", variant.seed_shift},
                               {"point", variant.point}};
    tree.add("metrics", std::move(metrics));
    if (Value::List details = tree_of(variant.details); !details.empty()) tree.add("details", std::move(details));
    return tree;
}

/// `earlier` are the metrics of the variant before, which this variant shares if it has the same.
Variant variant_from(const Value& tree, const MetricList& earlier) {
    std::vector<MetricInfo> infos;
    Variant variant{tree["name"].text(), tree["command"].text(), tree["seed_shift"].integer(), tree["point"]};
    variant.samples.reserve(tree["metrics"].list().size());
    for (const Value& metric : tree["metrics"].list()) {
        infos.push_back({metric["name"].text(), choice_from<MetricKind>(metric["kind"])});
        variant.samples.push_back(sample_from(metric, infos.back().kind == MetricKind::formula ? no_reading + 1 : 0));
        if (!metric["differences"].is_null()) variant.differences.push_back(moments_from(metric["differences"]));
    }
    variant.metrics = earlier.shared_with(infos);
    variant.details = details_from(tree["details"]);
    return variant;
}

Value tree_of(const Questions& questions) {
    return Value::Object{{"meter", questions.meter},
                         {"losses", questions.losses},
                         {"weights", questions.weights},
                         {"pivot", questions.pivot},
                         {"death_is_loss", questions.death_is_loss}};
}

Questions questions_from(const Value& tree) {
    if (tree.is_null()) return {};
    return {tree["meter"].flag(), tree["losses"].flag(), tree["weights"].flag(), tree["pivot"],
            tree["death_is_loss"].flag()};
}

Value tree_of(const Expectation& expectation) {
    const auto bound = [](std::optional<double> number) { return number ? Value(*number) : Value(); };
    return Value::Object{{"metric", expectation.row},
                         {"min", bound(expectation.min)},
                         {"max", bound(expectation.max)},
                         {"each", expectation.each},
                         {"origin", expectation.origin.describe()},
                         {"missing_percent", bound(expectation.missing_percent)}};
}

Expectation expectation_from(const Value& tree) {
    const auto bound = [](const Value& number) {
        return number.is_null() ? std::nullopt : std::optional(number.number());
    };
    Expectation expectation{{tree["metric"].text(), ""},
                            bound(tree["min"]),
                            bound(tree["max"]),
                            tree["each"].flag(),
                            Origin::of(tree["origin"].text())};
    if (const std::optional<double> share = bound(tree["missing_percent"]))
        expectation.missing_percent = static_cast<std::int32_t>(std::clamp(*share, 0.0, 100.0));
    return expectation;
}

Results results_from(const Value& tree, std::vector<Variant> variants) {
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
    results.questions = questions_from(tree["questions"]);
    if (!tree["boss"].is_null()) results.boss = tree["boss"].text();
    results.variants = std::move(variants);
    require(!results.variants.empty(), "it has no runs");
    const std::int64_t runs = results.done.size();
    for (const Variant& variant : results.variants) {
        const bool is_tuning = results.kind == StudyKind::compare && &variant != results.variants.data();
        require(variant.differences.size() == (is_tuning ? variant.metrics.size() : 0),
                "a metric lacks its differences");
        for (const Sample& sample : variant.samples)
            require(sample.moments.count <= runs, "a metric has more runs than it");
        for (const Moments& pairs : variant.differences) require(pairs.count <= runs, "a metric has more runs than it");
    }
    return results;
}

/// The checksum is of the study as npcsim writes it, so a file that has been indented still matches.
Results checked_results_from(std::string_view text) {
    std::vector<Variant> variants;
    std::string variants_text;
    std::exception_ptr problem; // reported only if the format and the checksum do not explain it
    const Value tree = parse_json(text, "arms", [&](const Value& variant) {
        variants_text += (variants_text.empty() ? "" : ",") + to_json(variant);
        try {
            variants.push_back(variant_from(variant, variants.empty() ? MetricList() : variants.back().metrics));
        } catch (const InputError&) {
            problem = std::current_exception();
        }
    });
    if (tree["npcsim_results"].integer() != results_format)
        throw InputError(fmt::format("it has format {}, which needs a newer npcsim", tree["npcsim_results"].integer()));
    const std::string study = to_json(tree["study"]);
    constexpr std::string_view list_start = R"("arms":[)";
    require(study.rfind(list_start) != std::string::npos, "it has no runs");
    const std::size_t gap = study.rfind(list_start) + list_start.size();
    variants_text.insert(0, study, 0, gap).append(study, gap);
    require(tree["checksum"].text() == format_hash(hash_text(variants_text)), "it does not match its checksum");
    if (problem) std::rethrow_exception(problem);
    return results_from(tree["study"], std::move(variants));
}

} // namespace

Value moments_tree(const Moments& moments) {
    return Value::List{moments.count, fmt::to_string(moments.sum), fmt::to_string(moments.square_high),
                       fmt::to_string(moments.square_low)};
}

Moments moments_from(const Value& tree) {
    const Value::List& fields = tree.list();
    require(fields.size() == 4, "moments have four parts");
    return {bounded(fields[0], 0, max_merged_runs), wide_from(fields[1]), wide_from(fields[2]), wide_from(fields[3])};
}

Value seeds_tree(const SeedSet& seeds) {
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
                      {"questions", tree_of(results.questions)},
                      {"boss", results.boss},
                      {"looks", results.looks},
                      {"stop", results.stop},
                      {"planned", seeds_tree(results.planned)},
                      {"shard", results.shard},
                      {"shards", results.shards},
                      {"about", results.about},
                      {"done", seeds_tree(results.done)}};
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
        return checked_results_from(text.substr(text.find('{') == std::string_view::npos ? 0 : text.find('{')));
    } catch (const InputError& problem) {
        throw InputError(
            fmt::format("{}: cannot read the results: {}. Restore the file, or run it again.", name, problem.what()));
    }
}

} // namespace npcsim
