#pragma once

// The store of settings that the layers are written into, before they are linked into content.

#include "settings/diagnostics.hpp"
#include "settings/schema/schema.hpp"

#include <map>
#include <string>
#include <vector>

namespace npcsim {

struct Setting {
    const Key* key = nullptr;
    Value value;
    Origin origin;
};

/// What was set in one row of a table.
struct Row {
    Origin origin; // where the row was first named
    std::vector<Setting> settings;

    /// Returns null if this row does not set the key.
    [[nodiscard]] const Setting* find(std::string_view key) const;
    /// Returns a null value if this row does not set the key.
    [[nodiscard]] const Value& value(std::string_view key) const;
    /// Returns where a key was set, or else where the row was first named.
    [[nodiscard]] const Origin& origin_of(std::string_view key) const;
    void set(const Key& key, Value value, Origin where);
    void erase(std::string_view key);
};

/// A table's keys, with the members that either row sets in place of each pattern.
std::vector<const Key*> keys_in(const Table& table, const Row& one, const Row& other = {});

/// The order of a table's rows: numeric names first, by value, and then the other names, by their bytes.
struct RowOrder {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
    bool operator()(std::string_view a, std::string_view b) const;
};

/// Every value that the layers have set, by table, row and key.
class Settings {
public:
    using Rows = std::map<std::string, Row, RowOrder>;

    /// Starts with only the built-in rows.
    Settings();

    [[nodiscard]] const Rows& rows(const Table& table) const { return tables_[index_of(table)]; }
    Rows& rows(const Table& table) { return tables_[index_of(table)]; }
    [[nodiscard]] const Rows& rows(std::string_view table) const { return rows(table_named(table)); }
    /// The row of a table that has only one.
    [[nodiscard]] const Row& only_row(std::string_view table) const { return rows(table).begin()->second; }
    [[nodiscard]] std::vector<std::string> row_names(std::string_view table) const;

    /// Returns the row's own setting, or else that of its nearest `base` row, or null if none of them sets the key.
    [[nodiscard]] const Setting* inherited(const Table& table, const Row& row, const Key& key) const;
    /// Returns the value that `inherited` finds, or else the key's default.
    [[nodiscard]] const Value& effective(const Table& table, const Row& row, const Key& key) const;

    /// Copies into each row what it inherits, after checking that the row's bases exist and form no circle.
    void resolve_bases(Diagnostics& diagnostics);

    /// Returns every effective value, as a scenario would give it. Defaults are included, so that the tree means the
    /// same to a version with other defaults.
    [[nodiscard]] Value to_tree() const;

private:
    static std::size_t index_of(const Table& table) { return static_cast<std::size_t>(&table - all_tables().data()); }
    [[nodiscard]] const Row* base_of(const Table& table, const Row& row) const;

    std::vector<Rows> tables_;
};

struct SettingDifference {
    std::string key;
    Value a;
    Value b;
};

/// Lists the dotted keys on which two trees from `Settings::to_tree` differ. A side that lacks the key has null.
std::vector<SettingDifference> differences(const Value& a, const Value& b);

} // namespace npcsim
