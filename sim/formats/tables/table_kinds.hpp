#pragma once

// What the rows and the columns mean in each kind of table that `[tables]` can name.

#include "formats/tables/sheet.hpp"
#include "settings/schema/schema.hpp"

namespace npcsim {

/// What the scenario declares, as far as that decides which columns a table has.
struct DeclaredNames {
    std::vector<std::string> stats;
    bool has_damage_types = false;
    /// Whether the scenario declares any stat, resource, lookup, named formula or damage type.
    bool has_model = false;
};

/// For a table with a row for each entry of a list: a column that names the list's owner, and the list.
struct ListOwner {
    std::string_view column;
    std::string_view table;
    std::string_view key;

    [[nodiscard]] const Key& list() const { return *find_key(table_named(table).keys, key); }
};

/// Empty for a kind of table whose rows are whole rows of the settings.
std::vector<ListOwner> list_owners(std::string_view kind);
/// The table that a key of `[tables]` fills. For a table of entries it is that of the first owner.
const Table& table_for(std::string_view kind);
/// The keys that are columns of such a table.
const std::vector<Key>& column_keys(std::string_view kind);

/// `options` are the table's, from `[tables]`. Throws InputError.
Columns columns_for(std::string_view kind, const Value& options, const Origin& origin, const DeclaredNames& declared);

/// Whether a key holds an x and a y, which take a column each.
bool is_pair(const Key& key);
std::pair<std::string, std::string> pair_columns(const Key& key);

} // namespace npcsim
