#include "commands/study_command.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

namespace npcsim::cli {
namespace {

class MergeCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("files", names_, "F.json",
                                 "What --results wrote: every shard, or batches of other seeds");
        output_.declare(arguments, true);
    }

    ExitCode run() override {
        return output_.print(ops::merge({{names_.begin(), names_.end()}, output_.files}, terminal_context()));
    }

private:
    std::vector<std::string> names_;
    StudyOutputOptions output_;
};

} // namespace

CommandInfo merge_info() {
    return {"merge", "Join the results of shards, or of added runs", "npcsim merge shard-*.json",
            std::make_unique<MergeCommand>()};
}

} // namespace npcsim::cli
