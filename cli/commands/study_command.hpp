#pragma once

// What the commands that run many seeds share.

#include "ops/studies.hpp"
#include "options/shared_options.hpp"

namespace npcsim::cli {

/// A job of unknown length shows its progress in a pipe too, since silence would look like a hang.
enum class Progress : std::uint8_t { on_a_terminal, always };

/// Runs `job` with a context that has a progress bar, and the MPI ranks if there are any. Returns whether this process
/// is the one that prints the results.
bool with_study_context(const EngineOptions& engine, bool quiet, Progress progress,
                        const std::function<void(const ops::Context&)>& job);

/// The options that say where a study's results go.
struct StudyOutputOptions {
    ops::StudyOutputs files;
    bool json = false;
    bool quiet = false;

    void declare(Arguments& arguments, bool has_expectations);
    [[nodiscard]] ExitCode print(const ops::StudyResult& result) const;
};

/// The base of `batch`, `compare` and `sweep`, which differ only in their variants.
class StudyCommand : public Subcommand {
public:
    explicit StudyCommand(StudyKind kind) : kind_(kind) {}

    void declare(Arguments& arguments) override;
    ExitCode run() final;

protected:
    virtual ops::StudyResult run_study(const ops::Context& context) = 0;
    [[nodiscard]] ops::StudyRequest request() const;

    InputOptions input;
    // The commands that have these options declare them.
    std::string by;
    std::string why;

private:
    StudyKind kind_;
    const Arguments* arguments_ = nullptr;
    std::vector<std::string> metrics_;
    ops::RunCount count_;
    std::optional<std::string> resume_;
    EngineOptions engine_;
    StudyOutputOptions output_;
};

} // namespace npcsim::cli
