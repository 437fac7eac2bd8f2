#include "commands/study_command.hpp"

namespace npcsim::cli {
namespace {

class SweepCommand : public StudyCommand {
public:
    SweepCommand() : StudyCommand(StudyKind::sweep) {}

    void declare(Arguments& arguments) override {
        arguments.texts("--vary", axes_, "KEY=LO..HI:STEP",
                        "A key and its values; also KEY=a,b,c and 'KEY*=0.8..1.2:0.1'");
        arguments.flag("--one-at-a-time", one_at_a_time_, "Vary each key by itself, instead of running the whole grid");
        arguments.flag("--pivot", pivot_,
                       "Print two keys as a matrix, and the types that stand out from their level's curve");
        StudyCommand::declare(arguments);
    }

private:
    ops::StudyResult run_study(const ops::Context& context) override {
        return ops::sweep({request(), axes_, one_at_a_time_, pivot_}, context);
    }

    std::vector<std::string> axes_;
    bool one_at_a_time_ = false;
    bool pivot_ = false;
};

} // namespace

CommandInfo sweep_info() {
    return {"sweep", "Run a grid of settings, and rank what moves a metric most",
            "npcsim sweep boss.toml --vary npc.9000.hp=100000..250000:50000 --csv grid.csv",
            std::make_unique<SweepCommand>()};
}

} // namespace npcsim::cli
