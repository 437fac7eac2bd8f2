#pragma once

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
    Origin origin; // where it was first named
    std::vector<Setting> settings;

    /// Null if it is not set here.
    [[nodiscard]] const Setting* find(std::string_view key) const;
    /// Null if it is not set here.
    [[nodiscard]] const Value& value(std::string_view key) const;
    /// Where a key was set, or else where the row was named.
    [[nodiscard]] const Origin& origin_of(std::string_view key) const;
    void set(const Key& key, Value value, Origin where);
    void erase(std::string_view key);
};

/// Numbers in their order, and then other names in theirs.
struct RowOrder {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
    bool operator()(std::string_view a, std::string_view b) const;
};

/// Every value that the layers have set, by table, row and key.
class Settings {
public:
    using Rows = std::map<std::string, Row, RowOrder>;

    /// Only the built-in rows.
    Settings();

    [[nodiscard]] const Rows& rows(const Table& table) const { return tables_[index_of(table)]; }
    Rows& rows(const Table& table) { return tables_[index_of(table)]; }
    [[nodiscard]] const Rows& rows(std::string_view table) const { return rows(table_named(table)); }
    /// The row of a table that has only one.
    [[nodiscard]] const Row& only_row(std::string_view table) const { return rows(table).begin()->second; }
    [[nodiscard]] std::vector<std::string> row_names(std::string_view table) const;

    /// The row's own setting, or else the nearest of its `base` rows'. Null if none has it.
    [[nodiscard]] const Setting* inherited(const Table& table, const Row& row, const Key& key) const;
    /// The same, or else the key's default.
    [[nodiscard]] const Value& effective(const Table& table, const Row& row, const Key& key) const;

    /// Copies into each row what it inherits, after checking that its bases exist and form no circle.
    void resolve_bases(Diagnostics& diagnostics);

    /// Every effective value, as a scenario would give it. Defaults are spelled out, so that the tree means
    /// the same to a version with other defaults.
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

/// The dotted keys on which two of `Settings::to_tree`'s trees differ. A side without the key has null.
std::vector<SettingDifference> differences(const Value& a, const Value& b);

} // namespace npcsim
