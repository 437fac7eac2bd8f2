#include "commands/study_command.hpp"

namespace npcsim::cli {
namespace {

class CompareCommand : public StudyCommand {
public:
    CompareCommand() : StudyCommand(StudyKind::compare) {}

    void declare(Arguments& arguments) override {
        StudyCommand::declare(arguments);
        arguments.optional_texts("tunings", tunings_.files, "F.toml", "Tunings to compare with the scenario");
        arguments.texts("--try", tunings_.tries, "KEY=VALUE", "A tuning without a file");
        arguments.text("--baseline", baseline_, "F.toml",
                       "A tuning to compare them with, instead of the scenario as it is");
        declare_meter(arguments, by);
    }

private:
    ops::StudyResult run_study(const ops::Context& context) override {
        input.take_leading_tuning(tunings_.files);
        return ops::compare({request(), tunings_, baseline_}, context);
    }

    ops::Tunings tunings_;
    std::string baseline_;
};

} // namespace

CommandInfo compare_info() {
    return {"compare", "Say how tunings differ from the scenario, on the same seeds",
            "npcsim compare boss.toml harder.toml --try 'npc.*.hp*=1.1' --runs 200",
            std::make_unique<CompareCommand>()};
}

} // namespace npcsim::cli
