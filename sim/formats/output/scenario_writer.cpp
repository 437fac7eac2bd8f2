#include "formats/output/scenario_writer.hpp"

#include "formats/output/printable.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// The designer's own part of a key such as `stats.攻击` may need quotes.
std::string key_text(const Key& key) {
    const std::size_t own = key.name.find('.') + 1;
    return key.is_member ? key.name.substr(0, own) + toml_key(key.name.substr(own)) : key.name;
}

std::string value_text(const Key& key, const Value& value) {
    if (key.type != KeyType::rows) {
        const bool is_script =
            key.name == "source" && !key.is_member && value.text().find("'''") == std::string::npos &&
            std::none_of(value.text().begin(), value.text().end(),
                         [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == '\x7f'; });
        return is_script ? "'''\n" + value.text() + "'''" : as_written(key, value).to_toml();
    }
    std::string text = "[\n";
    const Value entries = without_defaults(key, value);
    for (const Value& entry : entries.list()) text += fmt::format("  {},\n", entry.to_toml());
    return text + ']';
}

} // namespace

std::string toml_comment(std::string_view text) { return "# " + printable(text) + '\n'; }

std::optional<std::string> to_toml(const Settings& settings, const Settings& base, const MapNames& maps) {
    std::string text;
    for (const Table& table : all_tables()) {
        const auto is_kept = [&](const auto& row) { return settings.rows(table).contains(row.first); };
        if (!std::all_of(base.rows(table).begin(), base.rows(table).end(), is_kept)) return std::nullopt;
        for (const auto& [name, row] : settings.rows(table)) {
            const auto old_row = base.rows(table).find(name);
            const bool is_new = old_row == base.rows(table).end();
            std::string lines;
            for (const Key* listed : keys_in(table, row, is_new ? row : old_row->second)) {
                const Key& key = *listed;
                const Value& value = settings.effective(table, row, key);
                if (value == (is_new ? key.fallback : base.effective(table, old_row->second, key))) continue;
                if (value.is_null() && key.name == "number") continue; // another profile has claimed the number
                if (value.is_null()) return std::nullopt;
                lines += fmt::format(
                    "{} = {}\n", key_text(key),
                    value_text(key, key.name == "map" && !key.is_member ? Value(maps.at(value.text())) : value));
            }
            if (!table.name.empty() && (is_new || !lines.empty()))
                text += fmt::format("\n[{}]\n", table.path_of(toml_key(name)));
            text += lines;
        }
    }
    return text;
}

} // namespace npcsim
