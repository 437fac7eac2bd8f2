#include "options/arguments.hpp"
#include "settings/schema/coerce.hpp"
#include "settings/schema/json_schema.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

std::string type_text(const Key& key) {
    const std::string or_formula = key.takes_formula ? ", or a formula" : "";
    if (key.names_type) return key.type == KeyType::integers ? "a list of ids" : "an id";
    if (key.range.min < 0) return "a whole number" + or_formula;
    std::string range = key.range.max >= max_number ? fmt::format("{} or more", key.range.min)
                                                    : fmt::format("{} to {}", key.range.min, key.range.max);
    switch (key.type) {
    case KeyType::integer: return range + or_formula;
    case KeyType::decimal: return "a number" + or_formula;
    case KeyType::grid: return "a table of numbers";
    case KeyType::duration: return "a time";
    case KeyType::flag: return "true or false";
    case KeyType::text: return "text";
    case KeyType::choice: return fmt::format("`{}`", fmt::join(key.choices, "`, `"));
    case KeyType::file: return "a file";
    case KeyType::cell: return "`[x, y]`";
    case KeyType::cells: return "a list of `[x, y]`";
    case KeyType::rect: return "a rectangle";
    case KeyType::extent: return fmt::format("one number or two, {}", range);
    case KeyType::texts: return "a list of names";
    case KeyType::integers: return "a list of numbers";
    case KeyType::table_files: return "a file, with options, or a list of them";
    default: return "a list";
    }
}

void print_keys(const std::vector<Key>& keys, const std::string& prefix) {
    for (const Key& key : keys) {
        const std::string fallback = as_written(key, key.fallback).to_toml();
        const bool has_default = !key.fallback.is_null() && fallback != "[]" && fallback != R"("")";
        print_line(fmt::format("| `{}{}` | {} | {} | {} |", prefix, key.name, type_text(key),
                               has_default ? '`' + fallback + '`' : "", key.meaning));
        // The keys of an effect are listed once, under the skill.
        const bool repeats_effects =
            key.name == "attack_effects" || (key.name == "effects" && &keys != &table_named("skill").keys);
        if (!repeats_effects)
            print_keys(key.name == "reactions" && !key.members.empty()
                           ? std::vector(key.members.begin(), key.members.begin() + 2)
                           : key.members,
                       prefix + key.name + "[].");
    }
}

class SettingsCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.flag("--schema", schema_, "Print them as a JSON Schema, for an editor");
    }

    ExitCode run() override {
        if (schema_) {
            print_json(json_schema());
            return ExitCode::fine;
        }
        print_line("# Settings");
        print_line();
        print_line("Every key of a scenario, a tuning, `--set` and a CSV table. `npcsim settings` prints this page.");
        for (const Table& table : all_tables()) {
            print_line();
            print_line(table.name.empty() ? "## Top level" : fmt::format("## `[{}]`", table.path_of(table.row_word)));
            print_line();
            print_line(table.meaning);
            print_line();
            print_line("| Key | Value | Default | Meaning |");
            print_line("|---|---|---|---|");
            print_keys(table.keys, "");
        }
        return ExitCode::fine;
    }

private:
    bool schema_ = false;
};

} // namespace

CommandInfo settings_info() {
    return {"settings", "List every key with its range, default and meaning", "npcsim settings | grep radius",
            std::make_unique<SettingsCommand>()};
}

} // namespace npcsim::cli
