#include "commands/study_command.hpp"

namespace npcsim::cli {
namespace {

class WeightsCommand : public StudyCommand {
public:
    WeightsCommand() : StudyCommand(StudyKind::compare) {}

    void declare(Arguments& arguments) override {
        arguments.texts("--vary", changes_, "KEY+=N", "A change to weigh; the first is the unit of the others' worth");
        StudyCommand::declare(arguments);
    }

private:
    ops::StudyResult run_study(const ops::Context& context) override {
        return ops::weights({request(), changes_}, context);
    }

    std::vector<std::string> changes_;
};

} // namespace

CommandInfo weights_info() {
    return {"weights", "Say what each change is worth, in units of the first",
            "npcsim weights boss.toml --metric win_rate --vary players.tank.defense+=10 --vary players.tank.hp+=500",
            std::make_unique<WeightsCommand>()};
}

} // namespace npcsim::cli
