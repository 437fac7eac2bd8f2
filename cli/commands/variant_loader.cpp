#include "commands/variant_loader.hpp"

#include "metrics/expectations.hpp"
#include "ops/shell_words.hpp"
#include "text/terminal.hpp"

#include <algorithm>

namespace npcsim::cli {

Scenario VariantLoader::add_to(Study& study, Inputs inputs, std::string name, Value point) {
    inputs.map_cache = &maps_;
    Diagnostics diagnostics;
    Loaded loaded = load(inputs, diagnostics);
    if (study.results.kind == StudyKind::batch)
        check_expectation_names(loaded.scenario.expectations, *loaded.scenario.content);
    for (const Path& file : loaded.files) {
        if (std::find(files_.begin(), files_.end(), file) == files_.end()) files_.push_back(file);
    }
    constexpr std::size_t max_said = 20;
    for (const auto& [label, lines] : {std::pair{"note", loaded.notes}, {"warning", diagnostics.warnings()}}) {
        for (const std::string& line : lines) {
            if (!quiet_ && said_.size() < max_said && said_.insert(line).second) report(label, line);
        }
    }
    study.add_variant(loaded.scenario, std::move(name), "npcsim run" + arguments_for(inputs), std::move(point));
    return std::move(loaded.scenario);
}

} // namespace npcsim::cli
