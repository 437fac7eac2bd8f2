#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace npcsim::cli {

enum class ExitCode : std::uint8_t { fine = 0, differs = 1, bad_input = 2, internal_fault = 3, interrupted = 130 };

struct OptionOutline {
    std::string name;  // with its dashes; none for a positional argument
    std::string shape; // empty for a flag
    std::string help;
};

struct CommandOutline {
    std::string name;
    std::string summary;
    std::vector<OptionOutline> options;
};

/// Declares one command's arguments. CLI11 stays behind it, as it is slow to compile.
/// A name without dashes is positional, and `shape` stands for the value in the help.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    void flag(const char* name, bool& value, const char* help);
    void text(const char* name, std::string& value, const char* shape, const char* help);
    void required_text(const char* name, std::string& value, const char* shape, const char* help);
    /// It may be given without its value, which is then empty.
    void optional_text(const char* name, std::optional<std::string>& value, const char* shape, const char* help);
    /// It may be given many times.
    void texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void required_texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void optional_texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help);
    void number(const char* name, std::optional<std::int64_t>& value, std::int64_t min, std::int64_t max,
                const char* help);
    void choice(const char* name, std::string& value, const std::vector<std::string>& choices, const char* help);

    /// A function that lists all commands of the program. Call it once they are declared.
    [[nodiscard]] std::function<std::vector<CommandOutline>()> program_outline() const;

private:
    CLI::App& app_;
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

struct Listing {
    const char* name;
    const char* summary;
    const char* example;
    std::unique_ptr<Subcommand> command;
};

Listing run_listing();
Listing replay_listing();
Listing diff_listing();
Listing inspect_listing();
Listing explain_listing();
Listing view_listing();
Listing shrink_listing();
Listing batch_listing();
Listing compare_listing();
Listing sweep_listing();
Listing tune_listing();
Listing merge_listing();
Listing convert_listing();
Listing path_listing();
Listing settings_listing();
Listing init_listing();
Listing check_listing();
Listing export_listing();
Listing completions_listing();

/// Parses the command line and runs the command that it names.
ExitCode dispatch(int argc, char** argv, const std::vector<Listing>& commands);

} // namespace npcsim::cli
