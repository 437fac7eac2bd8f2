#include "options/arguments.hpp"

#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/io/output_files.hpp"
#include "formats/io/output_log.hpp"
#include "platform/files.hpp"
#include "replay/recording/chunk_file.hpp"
#include "settings/diagnostics.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"
#include "watch/watch.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <span>
#include <sstream>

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

/// A file's name gets the forward slashes that it has in all messages and results, whatever the system.
CLI::Option* with_shape(CLI::Option* option, const char* shape) {
    if (is_path_shape(shape)) option->transform([](const std::string& name) { return Path(name).string(); });
    return option->type_name(shape);
}

CLI::Option* add_list(CLI::App& app, const char* name, std::vector<std::string>& files, const char* shape,
                      const char* help) {
    const auto store = [&files](const std::vector<std::string>& given) {
        for (const std::string& pattern : given)
            std::ranges::copy(platform::expand_wildcards(pattern), std::back_inserter(files));
    };
    return with_shape(app.add_option_function<std::vector<std::string>>(name, store, help), shape);
}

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
void refuse_missing_values(const CLI::App& command, std::span<const std::string> words) {
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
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

bool Arguments::is_given(const char* name) const {
    const CLI::Option* option = app_.get_option_no_throw(name);
    return option != nullptr && option->count() > 0;
}

void Arguments::page(const char* name, std::filesystem::path& value, const char* help) {
    output(name, value, "F.html", help);
    app_.add_flag("--open")->description("Show the page in the browser; without --html, it is a temporary file");
    page_ = &value;
}

void Arguments::required_page(const char* name, std::filesystem::path& value, const char* help) {
    required_output(name, value, "F.html", help);
    app_.add_flag("--open")->description("Show the page in the browser");
    page_ = &value;
}

void Arguments::watch() { app_.add_flag("--watch")->description("Run again whenever an input is saved, until Ctrl-C"); }

void Arguments::flag(const char* name, bool& value, const char* help) { app_.add_flag(name, value, help); }

void Arguments::text(const char* name, std::string& value, const char* shape, const char* help) {
    with_shape(app_.add_option(name, value, help), shape)->check(is_not_empty);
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
    const auto store = [&values](const std::string& value) { values.push_back(value); };
    with_shape(app_.add_option_function<std::string>(name, store, help), shape)->trigger_on_parse();
}

void Arguments::text_list(const char* name, std::vector<std::string>& values, const char* shape, const char* help) {
    add_list(app_, name, values, shape, help);
}

void Arguments::required_texts(const char* name, std::vector<std::string>& values, const char* shape,
                               const char* help) {
    add_list(app_, name, values, shape, help)->required();
}

void Arguments::optional_texts(const char* name, std::vector<std::string>& values, const char* shape,
                               const char* help) {
    add_list(app_, name, values, shape, help);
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

ExitCode dispatch(const std::vector<std::string>& words, const std::vector<CommandInfo>& commands) {
    CLI::App app(program_summary, "npcsim");
    app.set_version_flag("--version", fmt::format("npcsim {} (recording format {}, rules revision {})", NPCSIM_VERSION,
                                                  recording_format, rules_revision));
    app.footer("Exit 0: fine, or the same. Exit 1: runs differ, or an expectation failed. Exit 2: bad usage or input.\n"
               "Exit 130: stopped by Ctrl-C or another signal. An output named - goes to standard output.");
    app.require_subcommand(1);
    app.allow_windows_style_options(false); // or a path that starts with a slash would be read as an option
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
    if (words.size() > 1 && !words[1].starts_with('-')) {
        if (std::ranges::find(names, words[1]) == names.end())
            throw InputError(fmt::format("unknown command '{}'. {}", words[1], suggestion(words[1], names)));
        refuse_missing_values(*app.get_subcommand(words[1]), std::span(words).subspan(2));
    }
    try {
        app.parse(std::vector(words.rbegin(), std::prev(words.rend()))); // CLI11 takes them backwards
    } catch (const CLI::Success& help_or_version) {
        std::ostringstream text;
        app.exit(help_or_version, text);
        print_text(text.str());
        return ExitCode::fine;
    } catch (const CLI::ParseError& problem) {
        if (words.size() == 1) print_error_text(app.help());
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + ' ';
        throw InputError(fmt::format("{}. See 'npcsim {}--help'.", problem.what(), command));
    }
    const CLI::App& command = *app.get_subcommands().front();
    const auto chosen = static_cast<std::size_t>(std::ranges::find(names, command.get_name()) - names.begin());
    prepare_outputs(command, arguments[chosen].outputs());
    return run_command(*commands[chosen].command, arguments[chosen]);
}

} // namespace npcsim::cli
