#include "options/arguments.hpp"

#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/io/output_files.hpp"
#include "formats/io/output_log.hpp"
#include "replay/recording/chunk_file.hpp"
#include "settings/diagnostics.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <span>

namespace npcsim::cli {
namespace {

CommandOutline outline_of(const CommandInfo& entry, const CLI::App& command) {
    CommandOutline outline{entry.name, entry.summary, entry.example, {}};
    for (const CLI::Option* option : command.get_options()) {
        std::vector<std::string> names;
        for (const std::string& name : option->get_snames()) names.push_back('-' + name);
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
        outline.options.push_back({names, option->get_expected_max() == 0 ? "" : option->get_type_name(),
                                   option->get_description(), option->get_required(), option->get_expected_max() > 1});
    }
    return outline;
}

/// A CLI11 validator: it returns the problem, or "" if there is none.
std::string is_not_empty(const std::string& given) { return given.empty() ? "it is empty" : ""; }

CLI::Option* add_path(CLI::App& app, const char* name, std::filesystem::path& value, const char* shape,
                      const char* help) {
    const auto store = [&value](const std::string& given) { value = given; };
    return app.add_option_function<std::string>(name, store, help)->type_name(shape);
}

/// A lone dash names standard output, and a dash before a digit or a point starts a number.
bool looks_like_option(std::string_view word) {
    return word.size() > 1 && word[0] == '-' && word.find_first_of("0123456789.", 1) != 1;
}

/// CLI11 gives an option the next word as its value, whatever that is. `--html --json` would write a file "--json".
void refuse_missing_values(const CLI::App& command, std::span<char*> words) {
    for (std::size_t i = 0; i < words.size() && std::string_view(words[i]) != "--"; ++i) {
        std::string name = words[i];
        const bool is_left_empty = name.ends_with('=');
        if (is_left_empty) name.pop_back();
        const CLI::Option* option = looks_like_option(name) ? command.get_option_no_throw(name) : nullptr;
        if (option == nullptr || option->get_expected_min() == 0) continue;
        if (is_left_empty) throw InputError(fmt::format("{}: it is empty. Give {}.", name, option->get_type_name()));
        if (i + 1 == words.size() || !looks_like_option(words[++i])) continue;
        throw InputError(fmt::format("{0} needs a value ({1}), but '{2}' follows it. If that is the value, write "
                                     "{3}={2}.",
                                     name, option->get_type_name(), words[i], option->get_name()));
    }
}

/// An output on standard output must not be mixed with what the command prints.
void prepare_outputs(const CLI::App& command, const std::vector<Path>& outputs) {
    const CLI::Option* json = command.get_option_no_throw("--json");
    for (const Path& output : outputs) {
        OutputLog::instance().expect(output);
        if (json != nullptr && json->count() > 0 && needs_all_of_standard_output(output))
            throw InputError(
                fmt::format("{} and --json would both go to standard output. Write to another file.", output.string()));
        if (is_standard_output(output)) print_text_to_standard_error();
    }
}

} // namespace

void Arguments::output(const char* name, std::filesystem::path& value, const char* shape, const char* help) {
    path(name, value, shape, help);
    outputs_.push_back(&value);
}

void Arguments::required_output(const char* name, std::filesystem::path& value, const char* shape, const char* help) {
    required_path(name, value, shape, help);
    outputs_.push_back(&value);
}

std::vector<std::filesystem::path> Arguments::outputs() const {
    std::vector<Path> named;
    for (const Path* output : outputs_) {
        if (!output->empty()) named.push_back(*output);
    }
    return named;
}

void Arguments::flag(const char* name, bool& value, const char* help) { app_.add_flag(name, value, help); }

void Arguments::text(const char* name, std::string& value, const char* shape, const char* help) {
    app_.add_option(name, value, help)->type_name(shape)->check(is_not_empty);
}

void Arguments::path(const char* name, std::filesystem::path& value, const char* shape, const char* help) {
    add_path(app_, name, value, shape, help)->check(is_not_empty);
}

void Arguments::required_path(const char* name, std::filesystem::path& value, const char* shape, const char* help) {
    add_path(app_, name, value, shape, help)->required();
}

void Arguments::required_text(const char* name, std::string& value, const char* shape, const char* help) {
    app_.add_option(name, value, help)->type_name(shape)->required();
}

void Arguments::optional_text(const char* name, std::optional<std::string>& value, const char* shape,
                              const char* help) {
    app_.add_option_function<std::string>(
            name, [&value](const std::string& given) { value = given; }, help)
        ->type_name(shape)
        ->expected(0, 1);
}

void Arguments::texts(const char* name, std::vector<std::string>& values, const char* shape, const char* help) {
    // The option takes one value each time it is given, so that it never swallows the scenario after it.
    app_.add_option_function<std::string>(
            name, [&values](const std::string& value) { values.push_back(value); }, help)
        ->type_name(shape)
        ->trigger_on_parse();
}

void Arguments::text_list(const char* name, std::vector<std::string>& values, const char* shape, const char* help) {
    app_.add_option(name, values, help)->type_name(shape);
}

void Arguments::required_texts(const char* name, std::vector<std::string>& values, const char* shape,
                               const char* help) {
    app_.add_option(name, values, help)->type_name(shape)->required();
}

void Arguments::optional_texts(const char* name, std::vector<std::string>& values, const char* shape,
                               const char* help) {
    app_.add_option(name, values, help)->type_name(shape);
}

void Arguments::number(const char* name, std::optional<std::int64_t>& value, std::int64_t min, std::int64_t max,
                       const char* help) {
    const auto store = [&value, name, min, max](const std::string& given) {
        value = parse_integer(given);
        if (!value || *value < min || *value > max)
            throw InputError(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, min, max, given));
    };
    app_.add_option_function<std::string>(name, store, help)->type_name("N");
}

void Arguments::choice(const char* name, std::string& value, const std::vector<std::string>& choices,
                       const char* help) {
    const auto store = [&value, name, choices](const std::string& given) {
        value = lower_case(given);
        if (std::find(choices.begin(), choices.end(), value) != choices.end()) return;
        throw InputError(fmt::format("{} must be one of {}, not '{}'", name, fmt::join(choices, ", "), given));
    };
    app_.add_option_function<std::string>(name, store, help)->type_name(fmt::format("{}", fmt::join(choices, "|")));
}

ExitCode dispatch(int argc, char** argv, const std::vector<CommandInfo>& commands) {
    CLI::App app(program_summary, "npcsim");
    app.set_version_flag("--version", fmt::format("npcsim {} (recording format {}, rules revision {})", NPCSIM_VERSION,
                                                  recording_format, rules_revision));
    app.footer("Exit 0: fine, or the same. Exit 1: runs differ, or an expectation failed. Exit 2: bad usage or input.\n"
               "Exit 130: stopped by Ctrl-C or another signal. An output named - goes to standard output.");
    app.require_subcommand(1);
    std::vector<std::string> names;
    Outline outline;
    std::deque<Arguments> arguments;
    for (const CommandInfo& entry : commands) {
        CLI::App& subcommand = *app.add_subcommand(entry.name, entry.summary);
        subcommand.footer(fmt::format("Example:\n  {}", entry.example));
        entry.command->declare(arguments.emplace_back(subcommand, outline));
        names.emplace_back(entry.name);
        outline.push_back(outline_of(entry, subcommand));
    }
    if (argc > 1 && argv[1][0] != '-' && std::find(names.begin(), names.end(), argv[1]) == names.end()) {
        throw InputError(fmt::format("unknown command '{}'. {}", argv[1], suggestion(argv[1], names)));
    }
    if (argc > 1 && argv[1][0] != '-') refuse_missing_values(*app.get_subcommand(argv[1]), {argv + 2, argv + argc});
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version);
        return ExitCode::fine;
    } catch (const CLI::ParseError& problem) {
        if (argc == 1) print_error_text(app.help());
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + ' ';
        throw InputError(fmt::format("{}. See 'npcsim {}--help'.", problem.what(), command));
    }
    const CLI::App& command = *app.get_subcommands().front();
    const auto chosen = static_cast<std::size_t>(std::ranges::find(names, command.get_name()) - names.begin());
    prepare_outputs(command, arguments[chosen].outputs());
    return commands[chosen].command->run();
}

} // namespace npcsim::cli
