#include "formats/io/json.hpp"
#include "fuzz/worlds.hpp"
#include "replay/recording/recorder.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"
#include "study/runner/study.hpp"

namespace npcsim::fuzz {
namespace {

std::string with_corrected_checksum(std::string_view input) {
    Value file = parse_json(input);
    if (file.is<Value::Object>()) file.set("checksum", format_hash(hash_text(to_json(file["study"]))));
    return to_json(file);
}

/// Does what `merge` does.
void run_results(std::string_view input) {
    ResultJoiner joiner;
    joiner.add("input", results_from_text(with_corrected_checksum(input), "input"));
    const Results results = joiner.finish();
    to_json(report_of(results));
    for (const auto& [verdict, where] : judge(results)) static_cast<void>(verdict.describe());
    results_to_text(results);
}

/// Most of a results file is metrics, which are all alike, so a seed keeps only a few.
void keep_few_metrics(Variant& variant) {
    constexpr std::size_t kept = 5;
    std::vector<MetricInfo> infos = variant.metrics.infos();
    infos.resize(kept);
    variant.metrics = MetricList(infos);
    variant.samples.resize(kept);
    if (!variant.differences.empty()) variant.differences.resize(kept);
}

Seeds results_seeds() {
    const auto duel = std::find_if(small_scenarios().begin(), small_scenarios().end(),
                                   [](const Loaded& loaded) { return loaded.files.front().stem() == "duel"; });
    Seeds seeds;
    for (const StudyKind kind : {StudyKind::batch, StudyKind::compare, StudyKind::sweep}) {
        Study study(kind);
        for (int variant = 0; variant < (kind == StudyKind::batch ? 1 : 2); ++variant) {
            study.add_variant(duel->scenario, "arm", "npcsim run duel.toml",
                              kind == StudyKind::sweep ? Value::Object{{"npc.1.hp", variant}} : Value());
        }
        Results& results = study.results;
        results.planned = SeedSet(1, 4);
        study.run(results.planned, {});
        std::for_each(results.variants.begin(), results.variants.end(), keep_few_metrics);
        const std::string& metric = results.variants[0].metrics[0].name;
        results.chosen_metrics = {metric};
        results.expectations = {{{metric, ""}, 0.0, 9.0, true, {}}, {{metric, ""}, 1.0, std::nullopt, false, {}}};
        seeds.push_back(results_to_text(results));
    }
    return seeds;
}

} // namespace

Target results_target() { return {"results", run_results, results_seeds}; }

} // namespace npcsim::fuzz
