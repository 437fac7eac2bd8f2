#pragma once

// The frame of the command line: how a command declares its arguments, the list of commands, and the exit codes.

#include "options/outline.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace npcsim::cli {

enum class ExitCode : std::uint8_t { fine = 0, differs = 1, bad_input = 2, internal_fault = 3, interrupted = 130 };

/// Declares one command's arguments. This class hides CLI11, which is slow to compile. A name without dashes is
/// positional, and `shape` stands for the value in the help.
class Arguments {
public:
    Arguments(CLI::App& app, const Outline& program) : app_(app), program_(program) {}

    void flag(const char* name, bool& value, const char* help);
    void text(const char* name, std::string& value, const char* shape, const char* help);
    /// As `text`, for a file.
    void path(const char* name, std::filesystem::path& value, const char* shape, const char* help);
    void required_path(const char* name, std::filesystem::path& value, const char* shape, const char* help);
    /// A file that the command writes, for which "-" means standard output.
    void output(const char* name, std::filesystem::path& value, const char* shape, const char* help);
    void required_output(const char* name, std::filesystem::path& value, const char* shape, const char* help);
    /// As `output`, for an HTML page. The command also gets `--open`.
    void page(const char* name, std::filesystem::path& value, const char* help);
    void required_page(const char* name, std::filesystem::path& value, const char* help);
    /// Gives the command `--watch`. Its `run` is then called again after each save.
    void watch();
    void required_text(const char* name, std::string& value, const char* shape, const char* help);
    /// An option that may be given without its value, which is then empty.
    void optional_text(const char* name, std::optional<std::string>& value, const char* shape, const char* help);
    /// An option that may be given many times.
    void texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    /// An option that takes all the values that follow it.
    void text_list(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void required_texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void optional_texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void number(const char* name, std::optional<std::int64_t>& value, std::int64_t min, std::int64_t max,
                const char* help);
    void choice(const char* name, std::string& value, const std::vector<std::string>& choices, const char* help);

    /// Every command with its options. The outline is complete by the time that a command runs.
    [[nodiscard]] const Outline& program_outline() const { return program_; }
    /// The outputs that the command line names. They are known once it is parsed.
    [[nodiscard]] std::vector<std::filesystem::path> outputs() const;
    /// Where the command keeps the name of its page, or null if it writes none.
    [[nodiscard]] std::filesystem::path* page() const { return page_; }
    /// Whether the command line has this option.
    [[nodiscard]] bool is_given(const char* name) const;

private:
    CLI::App& app_;
    const Outline& program_;
    std::vector<const std::filesystem::path*> outputs_;
    std::filesystem::path* page_ = nullptr;
};

class Subcommand {
public:
    Subcommand() = default;
    Subcommand(const Subcommand&) = delete;
    Subcommand& operator=(const Subcommand&) = delete;
    virtual ~Subcommand() = default;

    virtual void declare(Arguments& arguments) = 0;
    virtual ExitCode run() = 0;
};

struct CommandInfo {
    const char* name;
    const char* summary;
    const char* example;
    std::unique_ptr<Subcommand> command;
};

CommandInfo run_info();
CommandInfo replay_info();
CommandInfo diff_info();
CommandInfo inspect_info();
CommandInfo explain_info();
CommandInfo view_info();
CommandInfo shrink_info();
CommandInfo batch_info();
CommandInfo compare_info();
CommandInfo sweep_info();
CommandInfo weights_info();
CommandInfo tune_info();
CommandInfo gate_info();
CommandInfo merge_info();
CommandInfo convert_info();
CommandInfo path_info();
CommandInfo settings_info();
CommandInfo init_info();
CommandInfo check_info();
CommandInfo export_info();
CommandInfo import_info();
CommandInfo completions_info();
CommandInfo manual_info();

/// Parses the command line, from the program's name on, and runs the command that it names.
ExitCode dispatch(const std::vector<std::string>& words, const std::vector<CommandInfo>& commands);

} // namespace npcsim::cli
