#include "study_page.hpp"

#include "chronicle.hpp"
#include "packing.hpp"
#include "page.hpp"
#include "replay/interruption.hpp"
#include "report_parts.hpp"
#include "study/report.hpp"
#include "study/statistics.hpp"
#include "study_text.hpp"
#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace npcsim::cli {
namespace {

using MetricNames = std::vector<std::string>;

/// As many as colours can tell apart. Of a sweep, the points with the lowest and the highest result.
std::vector<std::size_t> featured_arms(const Results& results) {
    constexpr std::size_t most_arms = 7;
    std::vector<std::size_t> arms(std::min(results.arms.size(), most_arms));
    std::iota(arms.begin(), arms.end(), 0);
    if (results.kind != StudyKind::sweep) return arms;
    const std::string metric = results.headline_metric();
    std::multimap<double, std::size_t> ranked;
    for (std::size_t place = 0; place < results.arms.size(); ++place) {
        const Arm& arm = results.arms[place];
        const std::optional<std::size_t> i = arm.find(metric);
        if (const auto mean = i ? mean_of(arm.samples[*i].moments, arm.metrics[*i]) : std::nullopt)
            ranked.emplace(*mean, place);
    }
    if (ranked.size() < 2) return {ranked.empty() ? 0 : ranked.begin()->second};
    return {ranked.begin()->second, ranked.rbegin()->second};
}

std::string name_of_arm(const Arm& arm) {
    if (!arm.point.is<Value::Object>()) return arm.name.empty() ? "the scenario" : arm.name;
    std::vector<std::string> settings;
    for (const auto& [key, value] : arm.point.object()) settings.push_back(key + '=' + cell_text(value));
    return fmt::to_string(fmt::join(settings, ", "));
}

std::int64_t shifted_seed(std::int64_t seed, std::int64_t shift) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(seed) + static_cast<std::uint64_t>(shift)) << 1 >> 1);
}

MetricNames rows_of(const Value& metrics, const Results& results) {
    MetricNames rows;
    for (const Value::Member* metric : telling_metrics(metrics, results)) rows.push_back(metric->name);
    return rows;
}

MetricNames metrics_to_draw(const Value& report, const Results& results) {
    MetricNames names = results.chosen_metrics;
    const auto add = [&](const std::string& name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    };
    add(results.headline_metric());
    if (results.kind == StudyKind::compare) {
        for (const Value& tuning : report["tunings"].list()) {
            for (const std::string& name : rows_of(tuning["metrics"], results)) add(name);
        }
    }
    for (const Arm& arm : results.arms) {
        for (std::size_t i = 0; i < arm.metrics.size(); ++i) {
            if (arm.metrics[i].name.find('.') == std::string::npos && !arm.samples[i].moments.is_all_zero())
                add(arm.metrics[i].name);
        }
    }
    return names;
}

/// A large world has tens of thousands of metrics, which would swell the page for nothing.
Value only_these(const Value& metrics, const MetricNames& names) {
    Value kept = Value::Object{};
    for (const std::string& name : names) {
        if (!metrics[name].is_null()) kept.add(name, metrics[name]);
    }
    return kept;
}

Value arm_tree(const Arm& arm, const MetricNames& drawn) {
    Value::Object means;
    for (std::size_t i = 0; i < arm.metrics.size(); ++i) {
        if (const auto mean = mean_of(arm.samples[i].moments, arm.metrics[i]))
            means.push_back({arm.metrics[i].name, *mean});
    }
    Value histograms = Value::Object{};
    for (const std::string& name : drawn) {
        const std::optional<std::size_t> i = arm.find(name);
        if (!i) continue;
        Value::List bins;
        for (const Histogram::Bin& bin : arm.samples[*i].histogram.bins)
            bins.emplace_back(Value::List{value_of(bin.lowest.value, arm.metrics[*i]), bin.count});
        histograms.add(name, std::move(bins));
    }
    return Value::Object{{"name", name_of_arm(arm)}, {"states", state_times_of(means)}, {"histograms", histograms}};
}

void add_findings(Value& data, const Value& report, const Results& results, const MetricNames& drawn) {
    if (results.kind == StudyKind::batch) {
        data.add("estimates", only_these(report["metrics"], rows_of(report["metrics"], results)));
    } else if (results.kind == StudyKind::compare) {
        Value::List tunings;
        for (const Value& tuning : report["tunings"].list()) {
            MetricNames rows = rows_of(tuning["metrics"], results);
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
        for (const Value& point : report["points"].list())
            points.emplace_back(
                Value::Object{{"values", point["values"]}, {"metrics", only_these(point["metrics"], drawn)}});
        data.add("points", std::move(points)).add("sensitivity", report["sensitivity"]);
    }
}

Value settings_of_study(const Value& report, const Results& results, const StudyBackground& background) {
    Value::List groups;
    for (std::size_t arm = 1; results.kind == StudyKind::compare && arm < results.arms.size(); ++arm) {
        std::vector<SettingDifference> rows;
        for (const Value& row : report["tunings"].list()[arm - 1]["settings"].list())
            rows.push_back({row["key"].text(), row["a"], row["b"]});
        groups.emplace_back(Value::Object{
            {"name", results.arms[arm].name}, {"against", report["baseline"]}, {"rows", settings_tree(rows)}});
    }
    groups.emplace_back(Value::Object{
        {"name", "every run"}, {"against", "the files"}, {"rows", settings_tree(background.changed_for_all)}});
    return groups;
}

/// How to see the runs with the lowest, the median and the highest result; in a comparison, beside the baseline's.
Value runs_to_watch(const Results& results) {
    const std::string metric = results.headline_metric();
    const bool is_paired = results.kind == StudyKind::compare;
    const auto record = [](const Arm& arm, std::int64_t seed, std::string_view file) {
        return fmt::format("{} --seed {} --record {}.npcr\n", arm.command, seed, file);
    };
    Value::List runs;
    for (const std::size_t place : featured_arms(results)) {
        const Arm& arm = results.arms[place];
        const std::optional<std::size_t> i = arm.find(metric);
        if ((is_paired && place == 0) || !i || arm.samples[*i].moments.count == 0) continue;
        const Sample& sample = arm.samples[*i];
        for (const auto& [name, run] : {std::pair{"lowest", sample.percentile(0)},
                                        {"median", sample.percentile(50)},
                                        {"highest", sample.histogram.highest}}) {
            const std::string baseline =
                is_paired ? record(results.arms[0], shifted_seed(run.seed, -arm.seed_shift), "baseline") : "";
            runs.emplace_back(Value::Object{
                {"label",
                 fmt::format("{}the {} {}, {} (seed {})", results.arms.size() > 1 ? name_of_arm(arm) + ": " : "", name,
                             metric, number_text(value_of(run.value, arm.metrics[*i])), run.seed)},
                {"command", fmt::format("{0}{1}npcsim view {2}{3}.npcr -o {3}.html", baseline,
                                        record(arm, run.seed, name), is_paired ? "baseline.npcr " : "", name)}});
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

StudyBackground background_of(const Study& study, const Inputs& inputs, const ForEach& for_each) {
    constexpr Wide actor_ticks_to_spend = 100'000'000;
    constexpr Wide most_seeds = 20;
    const std::vector<std::size_t> arms = featured_arms(study.results);
    const Content& first = study.content_of(arms.front());
    const Wide affordable = actor_ticks_to_spend / (Wide{first.last_tick().n} * first.actor_count() * arms.size() + 1);
    const auto count = static_cast<std::int64_t>(std::clamp<Wide>(affordable, 1, most_seeds));

    StudyBackground background;
    background.seeds = study.results.done.slice(0, std::min(count, study.results.done.size()));
    std::vector<Chronicle> chronicles(arms.size());
    for_each_index(for_each, arms.size(), [&](std::size_t i) {
        const Content& content = study.content_of(arms[i]);
        World world(content, 0);
        for (std::int64_t run = 0; run < background.seeds.size(); ++run) {
            world.restart(shifted_seed(background.seeds[run], study.results.arms[arms[i]].seed_shift));
            while (world.can_advance_to(content.last_tick())) {
                stop_if_interrupted();
                world.advance_to(std::min(world.now() + quiet_stretch_length(content), content.last_tick()));
                chronicles[i].add(world);
            }
        }
    });
    const std::vector<std::string> scenes = eventful_scenes(first, chronicles);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        // A tuning may have another map.
        background.chronicles[arms[i]] =
            chronicles[i].to_tree(scenes).add("grounds", grounds_of(study.content_of(arms[i]), scenes));
    }
    background.labels = labels_of(first);
    background.changed_for_all = changed_by(inputs);
    return background;
}

std::string study_page(const Value& report, const Results& results, const StudyBackground& background) {
    const MetricNames drawn = metrics_to_draw(report, results);
    const std::vector<std::string> answers = answers_of(report);
    Value::List arms;
    for (const std::size_t arm : featured_arms(results)) {
        arms.emplace_back(arm_tree(results.arms[arm], drawn))
            .add("chronicle", background.chronicles.contains(arm) ? background.chronicles.at(arm) : Value());
    }
    Value::List expectations;
    for (const auto& [verdict, where] : judge(results))
        expectations.emplace_back(
            Value::Object{{"text", fmt::format("{} ({})", verdict.describe(), where)}, {"met", verdict.met}});
    Value data = Value::Object{{"kind", word(results.kind)},
                               {"title", results.title},
                               {"scope", fmt::format("{}{} · seeds {}{}", counted(results.done.size(), "run"),
                                                     results.arms.size() > 1 ? " each" : "", results.done.text(),
                                                     results.shard == 0 ? "" : " · shard " + report["shard"].text())},
                               {"answers", Value::List(answers.begin(), answers.end())},
                               {"expectations", expectations},
                               {"drawn", Value::List(drawn.begin(), drawn.end())},
                               {"chosen", Value::List(results.chosen_metrics.begin(), results.chosen_metrics.end())},
                               {"labels", background.labels},
                               {"arms", arms},
                               {"chronicled_runs", background.seeds.size()},
                               {"chronicled_seeds", background.seeds.text()},
                               {"settings", settings_of_study(report, results, background)},
                               {"command", command_of_study(results)},
                               {"watch", runs_to_watch(results)}};
    add_findings(data, report, results, drawn);
    return report_page(data);
}

} // namespace npcsim::cli
