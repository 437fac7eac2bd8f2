#include "commands/study_command.hpp"

namespace npcsim::cli {
namespace {

class Batch : public StudyCommand {
public:
    Batch() : StudyCommand(StudyKind::batch) {}

private:
    std::string add_variants(VariantLoader& loader) override {
        loader.add_to(study, input.inputs(), "");
        return "";
    }
};

} // namespace

CommandInfo batch_info() {
    return {"batch", "Run many seeds, and give each metric with its interval",
            "npcsim batch boss.toml --metric duration_ms --precision 1%", std::make_unique<Batch>()};
}

} // namespace npcsim::cli
