#include "commands/study_output.hpp"
#include "study/results_file.hpp"

namespace npcsim::cli {
namespace {

class Merge : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("files", names_, "F.json",
                                 "What --results wrote: every shard, or batches of other seeds");
        output_.declare(arguments, true);
    }

    ExitCode run() override {
        output_.check({names_.begin(), names_.end()});
        std::vector<std::pair<std::string, Results>> parts;
        parts.reserve(names_.size());
        for (const std::string& name : names_) parts.emplace_back(name, results_from_text(read_file(name), name));
        return output_.present(join(std::move(parts)));
    }

private:
    std::vector<std::string> names_;
    StudyOutput output_;
};

} // namespace

CommandInfo merge_info() {
    return {"merge", "Join the results of shards, or of added runs", "npcsim merge shard-*.json",
            std::make_unique<Merge>()};
}

} // namespace npcsim::cli
