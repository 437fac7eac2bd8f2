#pragma once

#include "arm_loader.hpp"
#include "shared_options.hpp"
#include "study/stopping.hpp"
#include "study_output.hpp"

namespace npcsim::cli {

/// What `batch`, `compare` and `sweep` share: all but their arms.
class StudyCommand : public Subcommand {
public:
    explicit StudyCommand(StudyKind kind) : study(kind) {}

    void declare(Arguments& arguments) override;
    ExitCode run() final;

protected:
    /// Returns the arguments, beyond the inputs, that make the same arms.
    virtual std::string add_arms(ArmLoader& loader) = 0;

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
    std::optional<std::int64_t> least_runs_;
    std::optional<std::int64_t> most_runs_;
    std::string precision_;
    bool until_clear_ = false;
    std::string shard_;
    std::optional<std::string> resume_;
};

} // namespace npcsim::cli
