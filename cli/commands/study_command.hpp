#pragma once

#include "commands/study_output.hpp"
#include "commands/variant_loader.hpp"
#include "options/shared_options.hpp"
#include "study/runner/stopping.hpp"

namespace npcsim::cli {

/// What `batch`, `compare` and `sweep` share: all but their arms.
class StudyCommand : public Subcommand {
public:
    explicit StudyCommand(StudyKind kind) : study(kind) {}

    void declare(Arguments& arguments) override;
    ExitCode run() final;

protected:
    /// Returns the arguments, beyond the inputs, that make the same arms.
    virtual std::string add_variants(VariantLoader& loader) = 0;

    InputOptions input;
    Study study;

private:
    [[nodiscard]] RunPlan plan() const;
    void prepare(bool leads);
    [[nodiscard]] Path progress_file() const;

    EngineOptions engine_;
    StudyOutput output_;
    std::vector<std::string> metrics_;
    std::optional<std::int64_t> runs_;
    std::optional<std::int64_t> min_runs_;
    std::optional<std::int64_t> run_limit_;
    std::string precision_;
    bool until_clear_ = false;
    std::string shard_;
    std::optional<std::string> resume_;
};

} // namespace npcsim::cli
