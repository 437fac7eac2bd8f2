// Flattens the tree of a TOML file into a layer. For example, `npc.7 = { hp = 50 }` becomes two assignments: one that
// says that row 7 of the table `npc` exists, and one that sets its key `hp`.

#include "settings/name_index.hpp"
#include "settings/schema/coerce.hpp"
#include "settings/schema/layer.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace npcsim {
namespace {

/// The schema says where a table ends and a value begins.
class TreeReader {
public:
    TreeReader(const Origin& origin, Diagnostics& diagnostics) : origin_(origin), diagnostics_(diagnostics) {}

    Layer read(const Value& tree) {
        const Table& top = table_named("");
        for (const auto& [name, value] : tree.object()) {
            const Table* table = name.empty() ? nullptr : find_table(name);
            if (table == nullptr) read_key(top, "", name, value);
            else if (!require_table(value, name)) continue;
            else if (!table->has_rows()) read_row(*table, "", value);
            else read_rows(*table, "", value);
        }
        return std::move(layer_);
    }

private:
    /// Returns whether the value is a TOML table, and reports an error if it is not.
    bool require_table(const Value& value, const std::string& path) {
        if (value.is<Value::Object>()) return true;
        diagnostics_.error(origin_.at(value.line),
                           fmt::format("'{0}' must be a table of keys, written [{0}], not {1}", path, value.to_toml()));
        return false;
    }

    /// `prefix` is the start of a metric's name, and is empty outside the table `expect`.
    void read_rows(const Table& table, const std::string& prefix, const Value& rows) {
        for (const auto& [name, row] : rows.object()) {
            if (!row.is<Value::Object>() && find_key(table.keys, name) != nullptr) {
                diagnostics_.error(origin_.at(row.line), fmt::format("'{0}.{1}' names no row. Write {0}.{2}.{1}.",
                                                                     table.name, name, table.row_word));
            } else if (require_table(row, table.path_of(prefix + name))) {
                if (table.name == "expect") read_expectation(table, prefix + name, row);
                else read_row(table, name, row);
            }
        }
    }

    // A metric's name has dots in it, which TOML reads as tables within tables. So an inner table continues the
    // name, and any other value is a bound of the metric that is named so far.
    void read_expectation(const Table& table, const std::string& metric, const Value& tree) {
        Value bounds;
        Value longer_names = Value::Object{};
        for (const auto& [name, value] : tree.object())
            (value.is<Value::Object>() ? longer_names : bounds).add(name, value);
        bounds.line = tree.line;
        if (!bounds.is_null() || tree.object().empty()) read_row(table, metric, bounds.is_null() ? tree : bounds);
        read_rows(table, metric + '.', longer_names);
    }

    void read_row(const Table& table, const std::string& row, const Value& keys) {
        if (!is_selector(row))
            layer_.push_back({.table = &table, .row = row, .value = {}, .origin = origin_.at(keys.line)});
        for (const auto& [name, value] : keys.object()) read_key(table, row, name, value);
    }

    void read_key(const Table& table, const std::string& row, const std::string& name, const Value& value) {
        if (const Key* key = find_key(table.keys, name)) {
            layer_.push_back({.table = &table,
                              .row = row,
                              .key = key,
                              .value = value,
                              .origin = origin_.at(value.line),
                              .sign_is_relative = true});
            return;
        }
        // Keys such as `area.radius` make a table within the row.
        const auto is_within = [&](const Key& key) { return key.name.starts_with(name + '.'); };
        if (std::any_of(table.keys.begin(), table.keys.end(), is_within)) {
            if (!require_table(value, table.path_of(row, name))) return;
            for (const auto& [part, member] : value.object()) read_key(table, row, name + '.' + part, member);
            return;
        }
        std::vector<std::string> known = names_of(table.keys);
        if (table.name.empty()) {
            for (const Table& other : all_tables()) {
                if (!other.name.empty()) known.push_back(other.name);
            }
        }
        const bool may_be_stat = (table.name == "npc" || table.name == "players") && !NameIndex(known).nearest(name, 1);
        diagnostics_.error(origin_.at(value.line),
                           unknown_key_message(table.path_of(row, name), name, known) +
                               (may_be_stat ? fmt::format(" A stat of your own is written stats.{}.", name) : ""));
    }

    const Origin& origin_;
    Diagnostics& diagnostics_;
    Layer layer_;
};

} // namespace

Layer layer_from_tree(const Value& tree, const Origin& origin, Diagnostics& diagnostics) {
    return TreeReader(origin, diagnostics).read(tree);
}

} // namespace npcsim
