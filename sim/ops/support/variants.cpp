#include "ops/support/variants.hpp"

#include "metrics/expectations.hpp"
#include "ops/support/placeholders.hpp"
#include "ops/support/shell_words.hpp"
#include "replay/recording/provenance.hpp"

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
    Loaded loaded = npcsim::load(inputs, diagnostics);
    files_.insert(loaded.files.begin(), loaded.files.end());
    const auto is_new = [&](const std::string& text) {
        constexpr std::size_t max_messages = 20;
        return messages_given_.size() < max_messages && messages_given_.insert(text).second;
    };
    for (std::string& note : diagnostics.notes()) loaded.notes.push_back(std::move(note));
    for (const std::string& note : loaded.notes) {
        if (is_new(note)) context_.note(note);
    }
    for (const std::string& warning : diagnostics.warnings()) {
        if (is_new(warning)) context_.warn(warning);
    }
    return std::move(loaded.scenario);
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
