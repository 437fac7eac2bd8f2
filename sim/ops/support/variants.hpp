#pragma once

// A variant is one version of a scenario: the scenario with a tuning, or with one value of a swept setting.

#include "formats/loader.hpp"
#include "ops/context.hpp"
#include "settings/change_effects.hpp"

#include <set>

namespace npcsim::ops {

struct VariantInputs {
    std::string name;
    Inputs inputs;
};

/// The tunings to compare with a scenario.
struct Tunings {
    std::vector<std::string> files{};
    std::vector<std::string> tries{}; // each one `KEY=VALUE`
    std::string option = "--try";     // that gave the tries

    /// One variant for each file and each try. The base's overrides come after a file, and before a try.
    [[nodiscard]] std::vector<VariantInputs> variants_of(const Inputs& base) const;
};

/// Loads the variants of one scenario into studies. The variants share their maps, and each warning is given once.
class VariantLoader {
public:
    explicit VariantLoader(const Context& context) : context_(context) {}

    /// Loads a variant without adding it to a study.
    Scenario load(Inputs inputs);
    Scenario add_to(Study& study, const Inputs& inputs, std::string name, Value point = {});
    /// Warns of the changes that no variant reads. Call it once all variants have been loaded.
    void warn_of_unread_changes();
    /// Says so if a metric that decides something averages a boss with its adds in these runs.
    void note_mixed_types(const Results& results, const std::string& metric);
    /// Warns if the runs have used a placeholder skill.
    void warn_of_placeholders(const Results& results);
    /// Every file that has been read so far.
    [[nodiscard]] std::vector<Path> files() const { return {files_.begin(), files_.end()}; }
    /// Every note and warning that has been given so far.
    [[nodiscard]] std::vector<std::string> messages() const { return {messages_given_.begin(), messages_given_.end()}; }

private:
    void pass_on(std::vector<std::string> notes, const Diagnostics& diagnostics);

    const Context& context_;
    ChangeEffects change_effects_;
    MapCache maps_;
    std::set<Path> files_;
    std::set<std::string> messages_given_;
};

} // namespace npcsim::ops
