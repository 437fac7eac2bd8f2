#include "formats/tables/csv_tables.hpp"

#include "core/error.hpp"
#include "formats/binary/dictionary.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/tables/classic_headers.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

const Key& drop_items_key() { return table_named("drop").keys.front(); }

/// Returns null for an empty cell, which leaves the key at its default.
Value cell_value(const Sheet& sheet, const CsvRow& row, const Key& key) {
    if (is_pair(key)) {
        const auto [x_column, y_column] = pair_columns(key);
        const std::string x = sheet.number_text(row, x_column);
        const std::string y = sheet.number_text(row, y_column);
        if (key.type == KeyType::cell && x.empty() != y.empty()) {
            fail(sheet.origin_of(row), fmt::format("'{}' and '{}' go together. Fill in both.", x_column, y_column));
        }
        if (!x.empty() || !y.empty()) return Value::List{x.empty() ? "0" : x, y.empty() ? "0" : y};
    }
    const std::string text =
        key.type == KeyType::integer ? sheet.number_text(row, key.name) : sheet.text(row, key.name);
    return text.empty() ? Value() : Value(text);
}

} // namespace

std::pair<std::string, std::string> pair_columns(const Key& key) {
    if (key.name == "at") return {"x", "y"};
    return {key.name + "_x", key.name + "_y"};
}

bool is_pair(const Key& key) { return key.type == KeyType::cell || key.type == KeyType::extent; }

const Table& table_for(std::string_view kind) {
    const std::map<std::string_view, std::string_view> tables{
        {"npcs", "npc"}, {"skills", "skill"}, {"drops", "drop"}, {"spawns", "spawn"}, {"players", "players"}};
    return table_named(tables.at(kind));
}

Columns columns_for(std::string_view kind, const Value& options, const Origin& origin) {
    const Table& table = table_for(kind);
    const std::map<std::string_view, std::vector<std::string>> naming{{"npc", {"id"}},
                                                                      {"spawn", {"id"}},
                                                                      {"skill", {"name", "skill", "id"}},
                                                                      {"drop", {"group"}},
                                                                      {"players", {"name", "group", "id"}}};
    Columns columns{naming.at(table.name), naming.at(table.name), {}, {}, options["sheet"], std::string(kind)};
    for (const Key& key : table.name == "drop" ? drop_items_key().members : table.keys) {
        columns.known.push_back(key.name);
        if (is_pair(key))
            columns.known.insert(columns.known.end(), {pair_columns(key).first, pair_columns(key).second});
    }
    // The CSV that `convert` writes must load as a table too.
    if (table.name == "npc") {
        columns.known.insert(columns.known.end(), {"base_speed", "script_id", std::string(npc_type_column)});
        columns.ignored = dictionary_only_columns();
    }
    if (table.name == "spawn") columns.ignored.emplace_back(extra_column);

    if (!options["ignore"].is_null()) {
        for (const Value& header : options["ignore"].list()) columns.ignored.push_back(header.text());
    }
    if (options["columns"].is_null()) return columns;
    for (const auto& [theirs, ours] : options["columns"].object()) {
        if (std::find(columns.known.begin(), columns.known.end(), ours.text()) == columns.known.end()) {
            fail(origin, fmt::format("columns maps \"{}\" to '{}', which is no column of this table. {}", theirs,
                                     ours.text(), suggestion(ours.text(), columns.known)));
        }
        columns.renamed[theirs] = ours.text();
    }
    return columns;
}

std::string name_of_row(const Sheet& sheet, const CsvRow& row) {
    const std::string& column = sheet.naming_column();
    return column == "id" ? sheet.number_text(row, column) : sheet.text(row, column);
}

void CsvTables::add(std::string_view kind, TableFile& file, const Value& options) {
    const Table& table = table_for(kind);
    const Sheet sheet(file, columns_for(kind, options, file.origin()), diagnostics_);
    for (const CsvRow& row : sheet.rows()) {
        diagnostics_.attempt([&] { table.name == "drop" ? add_drop_entry(sheet, row) : add_row(table, sheet, row); });
    }
}

std::string CsvTables::row_name(const Sheet& sheet, const CsvRow& row) {
    const std::string& column = sheet.naming_column();
    std::string name = name_of_row(sheet, row);
    if (name.empty())
        diagnostics_.error(sheet.origin_of(row),
                           fmt::format("the row has no '{}'. Fill it in, or remove the row.", column));
    return name;
}

void CsvTables::add_row(const Table& table, const Sheet& sheet, const CsvRow& row) {
    const Origin origin = sheet.origin_of(row);
    const std::string name = row_name(sheet, row);
    if (name.empty()) return;
    if (const auto [first, is_new] = rows_seen_.try_emplace(table.path_of(name), origin); !is_new) {
        diagnostics_.error(origin, fmt::format("duplicate {} {}: it is also at {}. Remove one, or give it another.",
                                               sheet.naming_column(), name, first->second.describe()));
        return;
    }
    layer_.push_back({&table, name, nullptr, {}, origin});
    if (table.name == "npc") {
        diagnostics_.attempt([&] { add_classic_type(sheet, row, name); });
        diagnostics_.attempt([&] {
            if (const std::optional<std::int32_t> speed = sheet.number(row, "base_speed"))
                assign_speed(name, *speed, origin, layer_);
            assign_script(name, sheet.number(row, "script_id").value_or(0), origin, layer_);
        });
    }
    for (const Key& key : table.keys) {
        try {
            if (Value value = cell_value(sheet, row, key); !value.is_null())
                layer_.push_back({&table, name, &key, std::move(value), origin});
        } catch (const InputError& problem) {
            diagnostics_.error({}, problem.what());
            diagnostics_.refuse(table.path_of(name, key.name));
        }
    }
}

void CsvTables::add_classic_type(const Sheet& sheet, const CsvRow& row, const std::string& name) {
    const std::string written = sheet.number_text(row, npc_type_column);
    if (written.empty()) return;
    const Origin origin = sheet.origin_of(row);
    const std::int64_t number = parse_integer(written).value_or(0);
    if (number < 1 || number > std::ssize(classic_types)) {
        fail(origin, fmt::format("npcType must be 1 (service), 2 (normal), 3 (elite), 4 (boss) or 5 (gather), not {}. "
                                 "If it means something else here, list it under ignore.",
                                 written));
    }
    const ClassicType& type = classic_types.at(static_cast<std::size_t>(number - 1));
    const Table& table = table_named("npc");
    for (const auto& [key, implied] : {std::pair("kind", type.kind), std::pair("rank", type.rank)}) {
        const std::string stated = lower_case(sheet.text(row, key));
        // No `npcType` means a gun, so a gun may have a monster's number.
        if (!stated.empty() && stated != implied && !(stated == "gun" && implied == "monster")) {
            fail(origin,
                 fmt::format("npcType {} means {} {}, but the row says {}. Change one.", number, key, implied, stated));
        }
        if (stated.empty()) layer_.push_back({&table, name, find_key(table.keys, key), implied, origin});
    }
}

void CsvTables::add_drop_entry(const Sheet& sheet, const CsvRow& row) {
    const std::string group = row_name(sheet, row);
    if (group.empty()) return;
    Value entry = Value::Object{};
    entry.line = row.line;
    for (const Key& key : drop_items_key().members) {
        if (Value value = cell_value(sheet, row, key); !value.is_null()) entry.add(key.name, std::move(value));
    }
    drop_groups_.try_emplace(group, sheet.origin_of(row), Value::List{})
        .first->second.second.push_back(std::move(entry));
}

Layer CsvTables::finish() {
    for (auto& [name, group] : drop_groups_) {
        layer_.push_back({&table_named("drop"), name, &drop_items_key(), std::move(group.second), group.first});
    }
    return std::move(layer_);
}

} // namespace npcsim
