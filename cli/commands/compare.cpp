#include "commands/study_command.hpp"
#include "core/error.hpp"
#include "ops/shell_words.hpp"

namespace npcsim::cli {
namespace {

class Compare : public StudyCommand {
public:
    Compare() : StudyCommand(StudyKind::compare) {}

    void declare(Arguments& arguments) override {
        StudyCommand::declare(arguments);
        arguments.optional_texts("tunings", files_, "F.toml", "Tunings to compare with the scenario");
        arguments.texts("--try", tries_, "KEY=VALUE", "A tuning without a file");
        arguments.text("--baseline", baseline_, "F.toml",
                       "A tuning to compare them with, instead of the scenario as it is");
    }

private:
    std::string add_variants(VariantLoader& loader) override {
        input.take_leading_tuning(files_);
        if (files_.empty() && tries_.empty())
            throw InputError("there is nothing to compare. Name a tuning file, or give --try KEY=VALUE.");
        const Inputs inputs = input.inputs();
        const VariantInputs base =
            baseline_.empty() ? VariantInputs{"the scenario", inputs} : variants_of(inputs, {baseline_}, {}).front();
        const Value base_settings = loader.add_to(study, base.inputs, base.name).settings.to_tree();
        Value::List changes;
        for (const VariantInputs& variant : variants_of(inputs, files_, tries_)) {
            Value::List changed;
            for (const SettingDifference& one :
                 differences(base_settings, loader.add_to(study, variant.inputs, variant.name).settings.to_tree())) {
                changed.emplace_back(Value::Object{{"key", one.key}, {"a", one.a}, {"b", one.b}});
            }
            changes.emplace_back(std::move(changed));
        }
        study.results.settings_that_differ = std::move(changes);

        std::string arguments = baseline_.empty() ? "" : " --baseline " + shell_word(baseline_);
        for (const std::string& file : files_) arguments += ' ' + shell_word(file);
        for (const std::string& one : tries_) arguments += " --try " + shell_word(one);
        return arguments;
    }

    std::vector<std::string> files_;
    std::vector<std::string> tries_;
    std::string baseline_;
};

} // namespace

CommandInfo compare_info() {
    return {"compare", "Say how tunings differ from the scenario, on the same seeds",
            "npcsim compare boss.toml harder.toml --try 'npc.*.hp*=1.1' --runs 200", std::make_unique<Compare>()};
}

} // namespace npcsim::cli
