#include "commands/study_command.hpp"

namespace npcsim::cli {
namespace {

class BatchCommand : public StudyCommand {
public:
    BatchCommand() : StudyCommand(StudyKind::batch) {}

    void declare(Arguments& arguments) override {
        StudyCommand::declare(arguments);
        declare_meter(arguments, by);
        arguments.choice("--why", why, {"lose"}, "Group the lost runs by who died first, to what, and when");
    }

private:
    ops::StudyResult run_study(const ops::Context& context) override { return ops::batch(request(), context); }
};

} // namespace

CommandInfo batch_info() {
    return {"batch", "Run many seeds, and give each metric with its interval",
            "npcsim batch boss.toml --metric duration_ms --precision 1%", std::make_unique<BatchCommand>()};
}

} // namespace npcsim::cli
