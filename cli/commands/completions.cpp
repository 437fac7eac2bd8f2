#include "core/error.hpp"
#include "options/arguments.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace npcsim::cli {
namespace {

/// For a shape such as "events|poll", returns the choices with spaces between them. Returns "" for other shapes.
std::string choices_of(const OptionOutline& option) {
    std::string words = option.shape.find('|') != std::string::npos ? option.shape : "";
    std::replace(words.begin(), words.end(), '|', ' ');
    return words;
}

std::string with_backslashes(std::string_view text, std::string_view marks) {
    std::string result;
    for (const char c : text) {
        if (marks.find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result;
}

std::string bash_script(const Outline& commands) {
    std::string names;
    std::string values;
    std::string options;
    for (const CommandOutline& command : commands) {
        names += command.name + ' ';
        std::string own;
        for (const OptionOutline& option : command.options) {
            const std::string choices = choices_of(option);
            for (const std::string& name : option.names) own += name + ' ';
            if (!choices.empty())
                values += fmt::format("    '{} {}') words='{}' ;;\n", command.name,
                                      option.names.empty() ? command.name : option.names.back(), choices);
        }
        options += fmt::format("    '{} '*) [[ $word == -* ]] && words='{}' ;;\n", command.name, trimmed(own));
    }
    // Where the function offers no word, `-o default` makes bash complete file names.
    return fmt::format(R"sh(_npcsim() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words= prefix=
  # Bash splits --name=value at the sign, unless COMP_WORDBREAKS lacks it.
  if [[ $word == = ]]; then word=
  elif [[ $before == = ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}
  elif [[ $word == --*=* ]]; then before=${{word%%=*}} prefix=${{word%%=*}}= word=${{word#*=}}
  fi
  ((COMP_CWORD == 1)) && words='{}--help --version'
  ((COMP_CWORD > 1)) && case "${{COMP_WORDS[1]}} $before" in
{}{}  esac
  COMPREPLY=($(compgen -P "$prefix" -W "$words" -- "$word"))
}}
complete -o default -F _npcsim npcsim
)sh",
                       names, values, options);
}

std::string zsh_quoted(std::string_view text) { return '"' + with_backslashes(text, "\"$`\\") + '"'; }

std::string zsh_script(const Outline& commands) {
    std::string names;
    std::string cases;
    for (const CommandOutline& command : commands) {
        names += fmt::format("    {}\n", zsh_quoted(command.name + ':' + command.summary));
        std::string operands = "_files";
        cases += fmt::format("    {}) _arguments \\\n", command.name);
        for (const OptionOutline& option : command.options) {
            const std::string choices = choices_of(option);
            const std::string action = !choices.empty()              ? '(' + choices + ')'
                                       : is_path_shape(option.shape) ? "_files"
                                                                     : " ";
            if (option.names.empty() && !choices.empty()) operands = action;
            const std::string value =
                option.shape.empty() ? "" : fmt::format(":{}:{}", with_backslashes(option.shape, ":"), action);
            for (const std::string& name : option.names) {
                const bool takes_equals_sign = !value.empty() && name.starts_with("--");
                cases += fmt::format("      {} \\\n",
                                     zsh_quoted(fmt::format("*{}{}[{}]{}", name, takes_equals_sign ? "=" : "",
                                                            with_backslashes(option.help, "[]:"), value)));
            }
        }
        cases += fmt::format("      '*:argument:{}' ;;\n", operands);
    }
    return fmt::format(R"sh(#compdef npcsim
_npcsim() {{
  local -a names=(
{}  )
  ((CURRENT == 2)) && {{ _describe command names; return; }}
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
# From a folder of fpath this file is the function itself.
if [[ $funcstack[1] == _npcsim ]]; then _npcsim "$@"; else compdef _npcsim npcsim; fi
)sh",
                       names, cases);
}

std::string fish_script(const Outline& commands) {
    std::string script;
    for (const CommandOutline& command : commands) {
        script += fmt::format("complete -c npcsim -n __fish_use_subcommand -f -a {} -d '{}'\n", command.name,
                              with_backslashes(command.summary, "'\\"));
        for (const OptionOutline& option : command.options) {
            const std::string choices = choices_of(option);
            if (option.names.empty() && choices.empty()) continue;
            script += fmt::format("complete -c npcsim -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& name : option.names)
                script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            if (!option.shape.empty()) script += is_path_shape(option.shape) ? " -r" : " -x";
            if (!choices.empty()) script += fmt::format(" -a '{}'", choices);
            script += fmt::format(" -d '{}'\n", with_backslashes(option.help, "'\\"));
        }
    }
    return script;
}

/// The script is ASCII, since PowerShell reads a program's output in the console's code page.
std::string powershell_quoted(std::string_view text) {
    std::string quoted = "'";
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.starts_with("±")) quoted += "+/-";
        else if (text.front() == '\'') quoted += "''";
        else if (static_cast<unsigned char>(text.front()) < 0x80) quoted += text.front();
    }
    return quoted + '\'';
}

std::string powershell_script(const Outline& commands) {
    // Each row has the word before, or "" for any; the word to offer; and its help. Rows are listed by command.
    const auto row = [](std::string_view before, std::string_view word, std::string_view help) {
        return fmt::format("      ,({}, {}, {})\n", powershell_quoted(before), powershell_quoted(word),
                           powershell_quoted(help));
    };
    std::string names = row("", "--help", "Print the help") + row("", "--version", "Print the version");
    std::string tables;
    for (const CommandOutline& command : commands) {
        names += row("", command.name, command.summary);
        tables += fmt::format("    '{}' = @(\n", command.name);
        for (const OptionOutline& option : command.options) {
            for (const std::string& name : option.names) tables += row("", name, option.help);
            std::istringstream choices(choices_of(option));
            for (std::string choice; choices >> choice;)
                tables += row(option.names.empty() ? command.name : option.names.back(), choice, option.help);
        }
        tables += "    )\n";
    }
    // Where the script offers no word, PowerShell completes file names.
    return fmt::format(R"ps(Register-ArgumentCompleter -Native -CommandName npcsim, npcsim.exe -ScriptBlock {{
  param($word, $line, $cursor)
  $tables = @{{
    '' = @(
{}    )
{}  }}
  $typed = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ $_.Extent.Text }})
  $command = if ($typed.Count -gt 1) {{ $typed[1] }} else {{ '' }}
  $before, $prefix = $typed[-1], ''
  if ($word -match '^(--[^=]+)=') {{ $before, $prefix = $Matches[1], $Matches[0] }}
  $rows = @($tables[$command] | Where-Object {{ $_ -and $_[0] -eq $before }})
  if (!$rows -and (!$command -or $word -like '-*')) {{ $rows = @($tables[$command] | Where-Object {{ $_ -and !$_[0] }}) }}
  foreach ($row in $rows) {{
    if (($prefix + $row[1]).StartsWith($word)) {{
      [System.Management.Automation.CompletionResult]::new($prefix + $row[1], $row[1], 'ParameterValue', $row[2])
    }}
  }}
}}
)ps",
                       names, tables);
}

class CompletionsCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.choice("shell", shell_, {"bash", "zsh", "fish", "powershell"}, "The shell to write the script for");
        outline_ = &arguments.program_outline();
    }

    ExitCode run() override {
        if (shell_.empty()) throw InputError("name a shell: bash, zsh, fish or powershell");
        const auto script = shell_ == "bash"   ? bash_script
                            : shell_ == "zsh"  ? zsh_script
                            : shell_ == "fish" ? fish_script
                                               : powershell_script;
        print_text(script(*outline_));
        return ExitCode::fine;
    }

private:
    std::string shell_;
    const Outline* outline_ = nullptr;
};

} // namespace

CommandInfo completions_info() {
    return {"completions", "Print a script by which a shell completes commands and options",
            "source <(npcsim completions bash)", std::make_unique<CompletionsCommand>()};
}

} // namespace npcsim::cli
