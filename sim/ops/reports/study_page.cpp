#include "ops/reports/study_page.hpp"

#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"
#include "ops/reports/packing.hpp"
#include "ops/reports/page_parts.hpp"
#include "ops/reports/timeline.hpp"
#include "ops/support/placeholders.hpp"
#include "study/report.hpp"
#include "study/stats/statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace npcsim {
namespace {

using MetricNames = std::vector<std::string>;

/// The variants that get charts: the first seven, since more colours are hard to tell apart. For a sweep, they are the
/// points with the lowest and the highest result.
std::vector<std::size_t> featured_variants(const Results& results) {
    constexpr std::size_t max_variants = 7;
    std::vector<std::size_t> variants(std::min(results.variants.size(), max_variants));
    std::iota(variants.begin(), variants.end(), 0);
    if (results.kind != StudyKind::sweep) return variants;
    const std::string metric = results.headline_metric();
    std::multimap<double, std::size_t> ranked;
    for (std::size_t place = 0; place < results.variants.size(); ++place) {
        const Variant& variant = results.variants[place];
        const std::optional<std::size_t> i = variant.find(metric);
        if (const auto mean = i ? mean_of(variant.samples[*i].moments, variant.metrics[*i]) : std::nullopt)
            ranked.emplace(*mean, place);
    }
    if (ranked.size() < 2) return {ranked.empty() ? 0 : ranked.begin()->second};
    return {ranked.begin()->second, ranked.rbegin()->second};
}

std::string name_of_variant(const Variant& variant) {
    if (!variant.point.is<Value::Object>()) return variant.name.empty() ? "the scenario" : variant.name;
    std::vector<std::string> settings;
    for (const auto& [key, value] : variant.point.object()) settings.push_back(key + '=' + cell_text(value));
    return fmt::to_string(fmt::join(settings, ", "));
}

std::int64_t shifted_seed(std::int64_t seed, std::int64_t shift) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(seed) + static_cast<std::uint64_t>(shift)) << 1 >> 1);
}

/// The command that runs one seed of a variant again. The seed is a text, since JavaScript would round a large number.
Value watch_tree(const std::string& label, const Variant& variant, std::int64_t seed) {
    return Value::Object{{"label", label},
                         {"seed", fmt::to_string(seed)},
                         {"command", fmt::format("{} --seed {}", variant.command, seed)}};
}

MetricNames rows_of(const Value& metrics, const KeyMetrics& key_metrics) {
    MetricNames rows;
    for (const Value::Member* metric : key_metrics.of(metrics)) rows.push_back(metric->name);
    return rows;
}

MetricNames metrics_to_draw(const Value& report, const Results& results) {
    MetricNames names = results.chosen_metrics;
    std::set<std::string> seen(names.begin(), names.end());
    const KeyMetrics key_metrics(results);
    const auto add = [&](const std::string& name) {
        if (seen.insert(name).second) names.push_back(name);
    };
    add(results.headline_metric());
    if (results.kind == StudyKind::compare) {
        for (const Value& tuning : report["tunings"].list()) {
            for (const std::string& name : rows_of(tuning["metrics"], key_metrics)) add(name);
        }
    }
    for (const Variant& variant : results.variants) {
        for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
            if (variant.metrics[i].name.find('.') == std::string::npos && !variant.samples[i].moments.is_all_zero())
                add(variant.metrics[i].name);
        }
    }
    return names;
}

/// A large world has tens of thousands of metrics, which would swell the page for nothing.
Value only_these(const Value& metrics, const MetricNames& names) {
    const MemberIndex index(metrics);
    Value kept = Value::Object{};
    for (const std::string& name : names) {
        if (!index[name].is_null()) kept.add(name, index[name]);
    }
    return kept;
}

Value variant_tree(const Variant& variant, const MetricNames& drawn, const Value& labels) {
    Value::Object means;
    for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
        if (const auto mean = mean_of(variant.samples[i].moments, variant.metrics[i]))
            means.push_back({variant.metrics[i].name, *mean});
    }
    Value histograms = Value::Object{};
    for (const std::string& name : drawn) {
        const std::optional<std::size_t> i = variant.find(name);
        if (!i) continue;
        Value::List bins;
        for (const Histogram::Bin& bin : variant.samples[*i].histogram.bins)
            bins.emplace_back(Value::List{value_of(bin.lowest.value, variant.metrics[*i]), bin.count});
        histograms.add(name, std::move(bins));
    }
    return Value::Object{
        {"name", name_of_variant(variant)}, {"states", state_times_of(means, labels)}, {"histograms", histograms}};
}

/// The report's rankings of the swept keys, each with a text that says what it leaves out.
Value rankings_of(const Value& report) {
    Value rankings = Value::Object{};
    for (const auto& [metric, ranking] : report["sensitivity"].object()) {
        Value::List keys = ranking.list();
        for (Value& key : keys) key.add("gaps", gaps_text(key));
        rankings.add(metric, std::move(keys));
    }
    return rankings;
}

/// A group of lost runs, with what the page needs to write the commands that show one of them.
Value loss_group_tree(Value group, const Results& results) {
    if (group.is_null()) return group;
    const std::int64_t seed = group["seed"].integer();
    return group.add("watch", watch_tree("", results.variants[0], seed));
}

Value losses_tree(const Value& losses, const Results& results) {
    Value tree;
    for (const char* name : {"runs", "lost", "won", "wins_with_a_death", "lost_means", "apart"})
        tree.add(name, losses[name]);
    Value::List groups;
    for (const Value& group : losses["groups"].list()) groups.push_back(loss_group_tree(group, results));
    return tree.add("groups", std::move(groups)).add("timeouts", loss_group_tree(losses["timeouts"], results));
}

/// Adds the answers to a study's extra questions, as the report has them.
void add_questions(Value& data, const Value& report, const Results& results) {
    for (const char* name : {"weights", "pivot", "meter", "meter_totals"}) data.add(name, report[name]);
    if (!report["losses"].is_null()) data.add("losses", losses_tree(report["losses"], results));
    if (report["pivot"].is_null()) return;
    Value::List types;
    for (const Value& axis : results.questions.pivot.list()) types.push_back(axis["types"]);
    data.add("pivot_types", std::move(types));
}

void add_findings(Value& data, const Value& report, const Results& results, const MetricNames& drawn) {
    const KeyMetrics key_metrics(results);
    if (results.kind == StudyKind::batch) {
        data.add("estimates", only_these(report["metrics"], rows_of(report["metrics"], key_metrics)));
    } else if (results.kind == StudyKind::compare) {
        Value::List tunings;
        for (const Value& tuning : report["tunings"].list()) {
            MetricNames rows = rows_of(tuning["metrics"], key_metrics);
            for (const auto& [name, metric] : tuning["metrics"].object()) {
                const bool has_moved = name.find('.') == std::string::npos && !(metric["verdict"] == Value("same"));
                if (has_moved && std::find(rows.begin(), rows.end(), name) == rows.end()) rows.push_back(name);
            }
            tunings.emplace_back(
                Value::Object{{"name", tuning["name"]}, {"metrics", only_these(tuning["metrics"], rows)}});
        }
        data.add("baseline", report["baseline"]).add("tunings", std::move(tunings));
    } else {
        Value::List points;
        for (const Variant& variant : results.variants) {
            const Value point = point_tree(variant, results.done.size());
            points.emplace_back(
                Value::Object{{"values", point["values"]}, {"metrics", only_these(point["metrics"], drawn)}});
        }
        data.add("points", std::move(points)).add("sensitivity", rankings_of(report));
    }
}

/// A list of `Results::about`, which a result file of release 0.1.0 does not have.
Value list_about(const Results& results, std::string_view name) {
    return results.about[name].is_null() ? Value(Value::List{}) : results.about[name];
}

/// A sentence that names the tunings that get no charts. Empty if all get them.
std::string tunings_not_drawn(const Results& results) {
    const std::size_t drawn = featured_variants(results).size();
    if (results.kind != StudyKind::compare || drawn == results.variants.size()) return "";
    std::vector<std::string> names;
    for (const Variant& variant : std::span(results.variants).subspan(drawn)) names.push_back(variant.name);
    return fmt::format("The charts below have colours for the baseline and {} tunings, so they leave out {}.",
                       drawn - 1, fmt::join(names, ", "));
}

Value caveats_of(const Results& results) {
    Value::List caveats;
    if (!results.stop.is_null()) caveats.emplace_back(stop_text(results.stop));
    if (const auto warning = ops::placeholder_warning(results)) caveats.emplace_back(*warning);
    return caveats;
}

Value settings_of_study(const Value& report, const Results& results) {
    Value::List groups;
    for (std::size_t variant = 1; results.kind == StudyKind::compare && variant < results.variants.size(); ++variant) {
        std::vector<SettingDifference> rows;
        for (const Value& row : report["tunings"].list()[variant - 1]["settings"].list())
            rows.push_back({row["key"].text(), row["a"], row["b"]});
        groups.emplace_back(Value::Object{
            {"name", results.variants[variant].name}, {"against", report["baseline"]}, {"rows", settings_tree(rows)}});
    }
    groups.emplace_back(
        Value::Object{{"name", "every run"}, {"against", "the files"}, {"rows", list_about(results, "changed")}});
    return groups;
}

/// The commands that show the runs with the lowest, the median and the highest result. In a comparison, each run is
/// shown beside the baseline's run of the same seed. If no run has a result, their lengths stand in for it.
Value runs_to_watch(const Results& results) {
    const bool is_paired = results.kind == StudyKind::compare;
    std::vector<std::size_t> places = featured_variants(results);
    while (is_paired && places.size() < results.variants.size()) places.push_back(places.size());
    Value::List runs;
    for (const std::size_t place : places) {
        const Variant& variant = results.variants[place];
        std::string metric = results.headline_metric();
        std::optional<std::size_t> i = variant.find(metric);
        if (!i || variant.samples[*i].moments.count == 0) i = variant.find(metric = "duration_ms");
        if ((is_paired && place == 0) || !i || variant.samples[*i].moments.count == 0) continue;
        const Sample& sample = variant.samples[*i];
        for (const auto& [name, run] : {std::pair{"lowest", sample.percentile(0)},
                                        {"median", sample.percentile(50)},
                                        {"highest", sample.histogram.highest}}) {
            const std::string label = fmt::format(
                "{}the {} {}, {} (seed {})", results.variants.size() > 1 ? name_of_variant(variant) + ": " : "", name,
                metric, number_text(value_of(run.value, variant.metrics[*i])), run.seed);
            Value& watch = runs.emplace_back(watch_tree(label, variant, run.seed));
            if (is_paired)
                watch.add("baseline", fmt::format("{} --seed {}", results.variants[0].command,
                                                  shifted_seed(run.seed, -variant.seed_shift)));
        }
    }
    return runs;
}

std::string command_of_study(const Results& results) {
    std::vector<std::string> lines;
    for (const SeedSet::Span& span : results.done.spans())
        lines.push_back(fmt::format("{} --seed {} --runs {}", results.command, span.first, span.end - span.first));
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace

StudyPageExtras page_extras_of(const Study& study, const WorkerPool& pool) {
    constexpr Wide actor_ticks_to_spend = 100'000'000;
    constexpr Wide max_seeds = 20;
    const std::vector<std::size_t> variants = featured_variants(study.results);
    std::vector<std::shared_ptr<const Content>> contents;
    contents.reserve(variants.size());
    for (const std::size_t variant : variants) contents.push_back(study.content_of(variant));
    const Content& first = *contents.front();
    const Wide affordable =
        actor_ticks_to_spend / (Wide{first.last_tick().n} * first.actor_count() * variants.size() + 1);
    const auto count = static_cast<std::int64_t>(std::clamp<Wide>(affordable, 1, max_seeds));

    StudyPageExtras page_extras;
    page_extras.seeds = study.results.done.slice(0, std::min(count, study.results.done.size()));
    std::vector<Timeline> timelines(variants.size());
    for_each_index(pool.for_each, variants.size(), [&](std::size_t i) {
        const Content& content = *contents[i];
        World world(content, 0, {.cancel = pool.cancel});
        for (std::int64_t run = 0; run < page_extras.seeds.size(); ++run) {
            world.restart(shifted_seed(page_extras.seeds[run], study.results.variants[variants[i]].seed_shift));
            while (world.can_advance_to(content.last_tick())) {
                world.advance_to(std::min(world.now() + buffered_segment_length(content), content.last_tick()));
                timelines[i].add(world);
            }
        }
    });
    const std::vector<std::string> scenes = eventful_scenes(first, timelines);
    for (std::size_t i = 0; i < variants.size(); ++i) {
        // A tuning may have another map.
        page_extras.timelines[variants[i]] =
            timelines[i].to_tree(scenes).add("terrains", terrains_of(*contents[i], scenes));
    }
    return page_extras;
}

Value study_page_data(const Value& report, const Results& results, const StudyPageExtras& page_extras) {
    const MetricNames drawn = metrics_to_draw(report, results);
    const std::vector<std::string> answers = answers_of(report);
    const Value labels = list_about(results, "labels");
    Value::List variants;
    for (const std::size_t variant : featured_variants(results)) {
        variants.emplace_back(variant_tree(results.variants[variant], drawn, labels))
            .add("timeline", page_extras.timelines.contains(variant) ? page_extras.timelines.at(variant) : Value());
    }
    Value::List expectations;
    for (const auto& [verdict, where] : judge(results)) expectations.push_back(verdict_tree(verdict, where));
    Value data = Value::Object{{"kind", results.command_name()},
                               {"title", results.title},
                               {"scope", fmt::format("{}{} · seeds {}{}", counted(results.done.size(), "run"),
                                                     results.variants.size() > 1 ? " each" : "", results.done.text(),
                                                     results.shard == 0 ? "" : " · shard " + report["shard"].text())},
                               {"answers", Value::List(answers.begin(), answers.end())},
                               {"expectations", expectations},
                               {"drawn", Value::List(drawn.begin(), drawn.end())},
                               {"chosen", Value::List(results.chosen_metrics.begin(), results.chosen_metrics.end())},
                               {"runs", results.done.size()},
                               {"caveats", caveats_of(results)},
                               {"warnings", list_about(results, "warnings")},
                               {"not_drawn", tunings_not_drawn(results)},
                               {"labels", labels},
                               {"variants", variants},
                               {"timeline_runs", page_extras.seeds.size()},
                               {"timeline_seeds", page_extras.seeds.text()},
                               {"settings", settings_of_study(report, results)},
                               {"command", command_of_study(results)},
                               {"watch", runs_to_watch(results)}};
    add_findings(data, report, results, drawn);
    add_questions(data, report, results);
    return data;
}

} // namespace npcsim
