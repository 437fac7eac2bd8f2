#include "settings/schema/settings.hpp"

#include "settings/name_index.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace npcsim {
namespace {

/// A row does not inherit the keys that identify it.
bool is_inherited(const Key& key) { return key.name != "base" && key.name != "id" && key.name != "number"; }

void collect_differences(const std::string& path, const Value& a, const Value& b,
                         std::vector<SettingDifference>& found) {
    if (a == b) return;
    if (!a.is<Value::Object>() && !b.is<Value::Object>()) {
        found.push_back({path, a, b});
        return;
    }
    const Value none;
    std::map<std::string_view, std::pair<const Value*, const Value*>, RowOrder> members;
    for (const Value* faction_source : {&a, &b}) {
        if (!faction_source->is<Value::Object>()) continue;
        for (const auto& [name, value] : faction_source->object()) {
            auto& pair = members.try_emplace(name, &none, &none).first->second;
            (faction_source == &a ? pair.first : pair.second) = &value;
        }
    }
    for (const auto& [name, pair] : members) {
        collect_differences(path.empty() ? std::string(name) : path + '.' + std::string(name), *pair.first,
                            *pair.second, found);
    }
}

} // namespace

const Setting* Row::find(std::string_view key) const {
    const auto found =
        std::find_if(settings.begin(), settings.end(), [&](const Setting& one) { return one.key->name == key; });
    return found != settings.end() ? &*found : nullptr;
}

const Value& Row::value(std::string_view key) const {
    static const Value none;
    const Setting* setting = find(key);
    return setting != nullptr ? setting->value : none;
}

const Origin& Row::origin_of(std::string_view key) const {
    const Setting* setting = find(key);
    return setting != nullptr ? setting->origin : origin;
}

void Row::set(const Key& key, Value value, Origin where) {
    erase(key.name);
    settings.push_back({&key, std::move(value), std::move(where)});
}

void Row::erase(std::string_view key) {
    std::erase_if(settings, [&](const Setting& one) { return one.key->name == key; });
}

std::vector<const Key*> keys_in(const Table& table, const Row& one, const Row& other) {
    std::vector<const Key*> keys;
    keys.reserve(table.keys.size());
    for (const Key& key : table.keys) {
        if (!key.is_pattern()) keys.push_back(&key);
    }
    const std::ptrdiff_t plain = std::ssize(keys);
    for (const Row* row : {&one, &other}) {
        for (const Setting& setting : row->settings) {
            if (setting.key->is_member) keys.push_back(setting.key);
        }
    }
    std::sort(keys.begin() + plain, keys.end(), [](const Key* a, const Key* b) { return a->name < b->name; });
    keys.erase(std::unique(keys.begin() + plain, keys.end()), keys.end());
    return keys;
}

bool RowOrder::operator()(std::string_view a, std::string_view b) const {
    const auto rank = [](std::string_view name) {
        const bool is_number = std::all_of(name.begin(), name.end(), [](char c) { return c >= '0' && c <= '9'; });
        return std::tuple(!is_number, is_number ? name.size() : 0, name);
    };
    return rank(a) < rank(b);
}

Settings::Settings() : tables_(all_tables().size()) {
    for (const Table& table : all_tables()) {
        if (!table.has_rows()) rows(table)[""];
    }
    const auto build_in = [&](const char* table_name, const char* name, const Value::Object& values) {
        const Table& table = table_named(table_name);
        Row& row = rows(table)[name];
        for (const auto& [key, value] : values) row.set(*find_key(table.keys, key), value, {});
    };
    build_in("ai", "classic", {{"number", 0}});
    build_in("ai", "fierce",
             {{"number", 1},
              {"peace", "roam"},
              {"fight", "tactical"},
              {"target", "nearest"},
              {"skill", "best"},
              {"leash", "engage"}});
    build_in("ai", "conservative",
             {{"number", 2}, {"peace", "roam"}, {"aggressive", false}, {"target", "first"}, {"return_by", "walk"}});
    build_in("ai", "brave", {{"number", 3}, {"flees", false}, {"assist", true}});
    build_in("ai", "cowardly", {{"number", 4}, {"aggressive", false}, {"flee_percent", 50}, {"calls_help", true}});
    build_in("ai", "loyal", {{"number", 5}, {"peace", "follow"}, {"aggressive", false}, {"defends_master", true}});
    build_in("faction", "monsters", {{"enemies", Value::List{"players"}}});
    build_in("faction", "players", {});
}

std::vector<std::string> Settings::row_names(std::string_view table) const {
    std::vector<std::string> names;
    for (const auto& [name, row] : rows(table)) names.push_back(name);
    return names;
}

const Row* Settings::base_of(const Table& table, const Row& row) const {
    const Value& base = row.value("base");
    if (base.is_null() || !table.has_rows()) return nullptr;
    const auto found = rows(table).find(base.text());
    return found != rows(table).end() ? &found->second : nullptr;
}

const Setting* Settings::inherited(const Table& table, const Row& row, const Key& key) const {
    const Row* ancestor = &row;
    for (int depth = 0; ancestor != nullptr && depth <= max_chain; ++depth) {
        if (const Setting* setting = ancestor->find(key.name)) return setting;
        ancestor = is_inherited(key) ? base_of(table, *ancestor) : nullptr;
    }
    return nullptr;
}

const Value& Settings::effective(const Table& table, const Row& row, const Key& key) const {
    const Setting* setting = inherited(table, row, key);
    return setting != nullptr ? setting->value : key.fallback;
}

void Settings::resolve_bases(Diagnostics& diagnostics) {
    for (const Table& table : all_tables()) {
        std::optional<NameIndex> names;
        for (auto& [name, row] : rows(table)) {
            const Setting* base = table.has_rows() ? row.find("base") : nullptr;
            if (base == nullptr || base->value.text().empty()) continue;
            int links = 0;
            for (const Row* ancestor = base_of(table, row); ancestor != nullptr && links <= max_chain; ++links)
                ancestor = base_of(table, *ancestor);
            const std::string path = table.path_of(name, "base");
            if (links > max_chain)
                diagnostics.error(base->origin,
                                  fmt::format("{} leads round in a circle, or through over {} rows. Remove one base.",
                                              path, max_chain));
            if (links == 0) {
                if (!names) names.emplace(row_names(table.name));
                diagnostics.error(
                    base->origin,
                    fmt::format("{} is {}, which is not defined. {}", path, base->value.to_toml(),
                                diagnostics.shows_next_error() ? names->suggestion(base->value.text()) : ""));
            }
            const Row* ancestor = base_of(table, row);
            for (int depth = 0; ancestor != nullptr && ancestor != &row && depth < max_chain;
                 ++depth, ancestor = base_of(table, *ancestor)) {
                for (const Setting& setting : ancestor->settings) {
                    if (is_inherited(*setting.key) && row.find(setting.key->name) == nullptr)
                        row.settings.push_back(setting);
                }
            }
        }
    }
}

Value Settings::to_tree() const {
    const auto row_tree = [&](const Table& table, const Row& row) {
        Value tree = Value::Object{};
        for (const Key* key : keys_in(table, row)) {
            if (const Value& value = effective(table, row, *key); !value.is_null())
                tree.add(key->name, as_written(*key, value));
        }
        return tree;
    };
    Value tree = row_tree(table_named(""), only_row(""));
    for (const Table& table : all_tables()) {
        if (table.name.empty()) continue;
        Value table_tree = Value::Object{};
        for (const auto& [name, row] : rows(table)) {
            if (table.has_rows()) table_tree.add(name, row_tree(table, row));
            else table_tree = row_tree(table, row);
        }
        if (!table_tree.object().empty()) tree.add(table.name, std::move(table_tree));
    }
    return tree;
}

std::vector<SettingDifference> differences(const Value& a, const Value& b) {
    std::vector<SettingDifference> found;
    collect_differences("", a, b, found);
    return found;
}

} // namespace npcsim
