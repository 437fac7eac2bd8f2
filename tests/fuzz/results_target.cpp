#include "formats/json.hpp"
#include "fuzz/worlds.hpp"
#include "replay/recorder.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"
#include "study/study.hpp"

namespace npcsim::fuzz {
namespace {

std::string with_checksum_put_right(std::string_view input) {
    Value file = parse_json(input);
    if (file.is<Value::Object>()) file.set("checksum", format_hash(hash_text(to_json(file["study"]))));
    return to_json(file);
}

/// What `merge` does.
void run_results(std::string_view input) {
    const Results results = join({{"input", results_from_text(with_checksum_put_right(input), "input")}});
    to_json(report_of(results));
    for (const auto& [verdict, where] : judge(results)) static_cast<void>(verdict.describe());
    results_to_text(results);
}

/// Most of a file is metrics, which are all alike.
void keep_few_metrics(Arm& arm) {
    constexpr std::size_t kept = 5;
    arm.metrics.resize(kept);
    arm.samples.resize(kept);
    if (!arm.differences.empty()) arm.differences.resize(kept);
}

Seeds results_seeds() {
    const auto duel = std::find_if(small_scenarios().begin(), small_scenarios().end(),
                                   [](const Loaded& loaded) { return loaded.files.front().stem() == "duel"; });
    Seeds seeds;
    for (const StudyKind kind : {StudyKind::batch, StudyKind::compare, StudyKind::sweep}) {
        Study study(kind);
        for (int arm = 0; arm < (kind == StudyKind::batch ? 1 : 2); ++arm) {
            study.add_arm(duel->scenario, "arm", "npcsim run duel.toml",
                          kind == StudyKind::sweep ? Value::Object{{"npc.1.hp", arm}} : Value());
        }
        Results& results = study.results;
        results.planned = SeedSet(1, 4);
        study.run(results.planned, {});
        std::for_each(results.arms.begin(), results.arms.end(), keep_few_metrics);
        const std::string& metric = results.arms[0].metrics[0].name;
        results.chosen_metrics = {metric};
        results.expectations = {{{metric, ""}, 0.0, 9.0, true, {}}, {{metric, ""}, 1.0, std::nullopt, false, {}}};
        seeds.push_back(results_to_text(results));
    }
    return seeds;
}

} // namespace

Target results_target() { return {"results", run_results, results_seeds}; }

} // namespace npcsim::fuzz
