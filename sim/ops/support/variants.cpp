#include "ops/support/variants.hpp"

#include "metrics/expectations.hpp"
#include "ops/reports/answers.hpp"
#include "ops/support/placeholders.hpp"
#include "ops/support/shell_words.hpp"
#include "replay/recording/provenance.hpp"

#include <fmt/format.h>

namespace npcsim::ops {

std::vector<VariantInputs> Tunings::variants_of(const Inputs& base) const {
    std::vector<VariantInputs> variants;
    variants.reserve(files.size() + tries.size());
    for (const std::string& file : files)
        variants.emplace_back(VariantInputs{file, base}).inputs.tunings.emplace_back(file);
    for (const std::string& one : tries)
        variants.emplace_back(VariantInputs{with_relative_paths(one), base})
            .inputs.overrides.push_back({option + ' ' + one, one});
    return variants;
}

Scenario VariantLoader::load(Inputs inputs) {
    context_.cancel.throw_if_cancelled();
    inputs.map_cache = &maps_;
    Diagnostics diagnostics;
    diagnostics.change_effects = &change_effects_;
    Loaded loaded = npcsim::load(inputs, diagnostics);
    files_.insert(loaded.files.begin(), loaded.files.end());
    pass_on(std::move(loaded.notes), diagnostics);
    return std::move(loaded.scenario);
}

void VariantLoader::pass_on(std::vector<std::string> notes, const Diagnostics& diagnostics) {
    const auto is_new = [&](const std::string& text) {
        constexpr std::size_t max_messages = 20;
        return messages_given_.size() < max_messages && messages_given_.insert(text).second;
    };
    for (std::string& note : diagnostics.notes()) notes.push_back(std::move(note));
    for (const std::string& note : notes) {
        if (is_new(note)) context_.note(note);
    }
    for (const std::string& warning : diagnostics.warnings()) {
        if (is_new(warning)) context_.warn(warning);
    }
}

void VariantLoader::warn_of_unread_changes() {
    Diagnostics diagnostics;
    change_effects_.warn(diagnostics);
    pass_on({}, diagnostics);
}

void VariantLoader::note_mixed_types(const Results& results, const std::string& metric) {
    if (!is_time_to_kill_of_all(metric) || !results.has_boss_and_adds()) return;
    pass_on(
        {fmt::format("{0} mixes the boss with weaker NPCs: for the boss alone, use {0}.{1}.", metric, results.boss)},
        Diagnostics());
}

void VariantLoader::warn_of_placeholders(const Results& results) {
    const std::optional<std::string> warning = placeholder_warning(results);
    if (warning && messages_given_.insert(*warning).second) context_.warn(*warning);
}

Scenario VariantLoader::add_to(Study& study, const Inputs& inputs, std::string name, Value point) {
    Scenario scenario = load(inputs);
    if (study.results.kind == StudyKind::batch) check_expectation_names(scenario.expectations, *scenario.content);
    study.add_variant(scenario, std::move(name), "npcsim run" + arguments_for(inputs), std::move(point));
    return scenario;
}

} // namespace npcsim::ops
