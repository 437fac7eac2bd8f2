#include "formats/tables/csv_tables.hpp"

#include "core/error.hpp"
#include "formats/binary/dictionary.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/io/toml.hpp"
#include "formats/tables/classic_headers.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

/// The keys of `keys` that a sheet may have a column for, with the members of patterns that it does have.
std::vector<const Key*> keys_in(const Sheet& sheet, const std::vector<Key>& keys) {
    std::vector<const Key*> found;
    for (const Key& key : keys) {
        if (!key.is_pattern() && (is_pair(key) || sheet.has(key.name))) found.push_back(&key);
    }
    for (const auto& [column, place] : sheet.columns()) {
        if (const Key* key = column.find('.') != std::string::npos ? find_key(keys, column) : nullptr;
            key != nullptr && key->is_member)
            found.push_back(key);
    }
    return found;
}

/// A type's id may be padded with zeros, as in 007, and the keys that name the type read that as 7.
std::string type_id_in(const Sheet& sheet, const CsvRow& row, std::string_view column) {
    const std::string id = sheet.number_text(row, column);
    const std::optional<std::int64_t> number = parse_integer(id);
    return number ? std::to_string(*number) : id;
}

/// Among numbered types, a row with a text id may be a total or a remark.
void note_stray_text_ids(const Sheet& sheet, Diagnostics& diagnostics) {
    const auto has_text_id = [&](const CsvRow& row) {
        const std::string_view id = row.at(sheet.place_of("id"));
        return !id.empty() && !looks_like_number(id);
    };
    const auto count = std::ranges::count_if(sheet.rows(), has_text_id);
    if (count == 0 || 2 * count >= std::ssize(sheet.rows())) return;
    const CsvRow& row = *std::ranges::find_if(sheet.rows(), has_text_id);
    diagnostics.note(sheet.origin_of(row),
                     fmt::format("the id '{}' is text, though most ids here are numbers. If the row is no "
                                 "type, start it with #, or give header_row and first_row.",
                                 row.at(sheet.place_of("id"))));
}

} // namespace

Value cell_value(const Sheet& sheet, const CsvRow& row, const Key& key) {
    if (is_pair(key)) {
        const auto [x_column, y_column] = pair_columns(key);
        const std::string x = sheet.whole_text(row, x_column);
        const std::string y = sheet.whole_text(row, y_column);
        if (key.type == KeyType::cell && x.empty() != y.empty())
            fail(sheet.origin_of(row), fmt::format("'{}' and '{}' go together. Fill in both.", x_column, y_column));
        if (!x.empty() || !y.empty()) return Value::List{x.empty() ? "0" : x, y.empty() ? "0" : y};
    }
    const bool is_whole =
        key.type == KeyType::integer ||
        (key.type == KeyType::extent && sheet.text(row, key.name).find_first_of(",|") == std::string::npos);
    const std::string text = is_whole                       ? sheet.whole_text(row, key.name)
                             : key.type == KeyType::decimal ? sheet.decimal_text(row, key.name)
                                                            : sheet.text(row, key.name);
    return text.empty() ? Value() : Value(text);
}

std::pair<ListOwner, std::string> owner_of_entry(std::string_view kind, const Sheet& sheet, const CsvRow& row) {
    const std::vector<ListOwner> owners = list_owners(kind);
    std::pair<ListOwner, std::string> found{owners.front(), ""};
    for (const ListOwner& owner : owners) {
        std::string name = owner.table == "npc" ? type_id_in(sheet, row, owner.column) : sheet.text(row, owner.column);
        if (name.empty()) continue;
        if (!found.second.empty())
            fail(sheet.origin_of(row), fmt::format("the row has both '{}' and '{}'. Give each owner its own row.",
                                                   found.first.column, owner.column));
        found = {owner, std::move(name)};
    }
    return found;
}

void CsvTables::add(std::string_view kind, TableFile& file, const Value& options, const Origin& named_at) {
    const Sheet sheet(file, columns_for(kind, options, named_at, declared_), diagnostics_);
    if (kind == "npcs") note_stray_text_ids(sheet, diagnostics_);
    const std::vector<const Key*> keys = keys_in(sheet, column_keys(kind));
    const bool has_entries = !list_owners(kind).empty();
    for (const CsvRow& row : sheet.rows()) {
        diagnostics_.attempt([&] {
            if (has_entries) add_entry(kind, keys, sheet, row);
            else if (kind == "formulas") add_formula(sheet, row);
            else add_row(table_for(kind), keys, sheet, row);
        });
    }
}

bool CsvTables::is_first(const std::string& path, const std::string& name, const Sheet& sheet, const CsvRow& row) {
    const auto [first, is_new] = rows_seen_.try_emplace(path, sheet.origin_of(row));
    if (!is_new)
        diagnostics_.error(sheet.origin_of(row),
                           fmt::format("duplicate {} {}: it is also at {}. Remove one, or give it another.",
                                       sheet.naming_column(), name, first->second.describe()));
    return is_new;
}

void CsvTables::add_formula(const Sheet& sheet, const CsvRow& row) {
    const Table& table = table_named("formula");
    const std::string name = row_name(table, sheet, row);
    if (name.empty() || !is_first("formula." + name, name, sheet, row)) return;
    layer_.push_back(
        {&table, "", find_key(table.keys, name), sheet.decimal_text(row, "formula"), sheet.origin_of(row)});
}

std::string name_of_row(const Table& table, const Sheet& sheet, const CsvRow& row) {
    const std::string& column = sheet.naming_column();
    if (table.name == "npc") return type_id_in(sheet, row, column);
    return column == "id" ? sheet.number_text(row, column) : sheet.text(row, column);
}

std::string CsvTables::row_name(const Table& table, const Sheet& sheet, const CsvRow& row) {
    const std::string& column = sheet.naming_column();
    std::string name = name_of_row(table, sheet, row);
    if (name.empty())
        diagnostics_.error(sheet.origin_of(row),
                           fmt::format("the row has no '{}'. Fill it in, or remove the row.", column));
    return name;
}

void CsvTables::add_row(const Table& table, const std::vector<const Key*>& keys, const Sheet& sheet,
                        const CsvRow& row) {
    const Origin origin = sheet.origin_of(row);
    const std::string name = row_name(table, sheet, row);
    if (name.empty() || !is_first(table.path_of(name), name, sheet, row)) return;
    if (table.name == "stat") declared_.stats.push_back(name);
    declared_.has_damage_types = declared_.has_damage_types || table.name == "damage_type";
    layer_.push_back({&table, name, nullptr, {}, origin});
    if (table.name == "npc") {
        diagnostics_.attempt([&] { add_classic_type(sheet, row, name); });
        diagnostics_.attempt([&] {
            if (const std::optional<std::int32_t> speed = sheet.number(row, "base_speed"))
                assign_speed(name, *speed, origin, layer_);
            assign_script(name, sheet.number(row, "script_id").value_or(0), origin, layer_);
        });
    }
    for (const Key* key : keys) {
        // A text id names the row, and the row's actors then take their ids from that name.
        if (key->name == "id" && sheet.naming_column() == "id" && !looks_like_number(name)) continue;
        try {
            Value value = cell_value(sheet, row, *key);
            if (key->type == KeyType::rows && !value.is_null()) value = list_in_cell(value.text(), *key, origin);
            if (!value.is_null()) layer_.push_back({&table, name, key, std::move(value), origin});
        } catch (const InputError& problem) {
            diagnostics_.error({}, problem.what());
            diagnostics_.refuse(table.path_of(name, key->name));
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

/// A cell may hold a whole list, written as in TOML. Any other text is skipped, since a studio's column of that name
/// may mean something else.
Value CsvTables::list_in_cell(const std::string& text, const Key& key, const Origin& origin) {
    if (!text.starts_with('[') && !text.starts_with('{')) {
        diagnostics_.warn(
            "cells that are no list are skipped", origin,
            fmt::format("skipping the cell in column '{}', which is not a list such as [{{ {} = ... }}]. Write it so, "
                        "give the entries a table of their own, or list the column under ignore.",
                        key.name, key.members.front().name));
        return {};
    }
    try {
        const Value list = parse_toml("value = " + text, Origin::of("the list"))["value"];
        // The lines within the cell are not the table's.
        const std::function<Value(const Value&)> without_lines = [&](const Value& value) -> Value {
            Value::List elements;
            Value::Object members;
            for (const Value& element : value.is<Value::List>() ? value.list() : Value::List{})
                elements.push_back(without_lines(element));
            for (const auto& [name, member] : value.is<Value::Object>() ? value.object() : Value::Object{})
                members.push_back({name, without_lines(member)});
            Value copy = value.is<Value::List>() ? Value(elements) : value.is<Value::Object>() ? Value(members) : value;
            copy.line = 0;
            return copy;
        };
        return without_lines(list);
    } catch (const InputError& problem) {
        fail(origin, fmt::format("column '{}': {}", key.name, problem.what()));
    }
}

void CsvTables::add_entry(std::string_view kind, const std::vector<const Key*>& keys, const Sheet& sheet,
                          const CsvRow& row) {
    const auto [owner, name] = owner_of_entry(kind, sheet, row);
    if (name.empty())
        fail(sheet.origin_of(row),
             fmt::format("the row has no '{}'. Fill it in, or remove the row.", sheet.naming_column()));
    Value entry = Value::Object{};
    entry.line = row.line;
    for (const Key* key : keys) {
        if (Value value = cell_value(sheet, row, *key); !value.is_null()) entry.add(key->name, std::move(value));
    }
    lists_.try_emplace({&table_named(owner.table), name, &owner.list()}, sheet.origin_of(row), Value::List{})
        .first->second.second.push_back(std::move(entry));
}

Layer CsvTables::finish(const std::function<bool(const Table&, const std::string& row)>& is_defined) {
    for (auto& [owner, list] : lists_) {
        const auto& [table, name, key] = owner;
        if (table->name == "drop" || rows_seen_.contains(table->path_of(name)) || is_defined(*table, name))
            layer_.push_back({table, name, key, std::move(list.second), list.first});
        else
            diagnostics_.error(
                list.first,
                fmt::format("the row is for {}, which nothing else defines. Correct its name, or define it.",
                            table->path_of(name)));
    }
    return std::move(layer_);
}

} // namespace npcsim
