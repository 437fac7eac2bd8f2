#pragma once

// The one list of settings, gathered from the `keys` of the structs in content/.

#include "content/keys.hpp"
#include "settings/value.hpp"

#include <string>
#include <vector>

namespace npcsim {

enum class KeyType : std::uint8_t {
    integer,
    decimal,
    duration, // held as milliseconds
    flag,
    text,
    choice,
    file,
    cell,
    extent,
    texts,
    integers,
    cells,
    rect,
    rects,
    rows,
    table_files,
};

struct Key {
    std::string name;
    KeyType type = KeyType::integer;
    std::string meaning;
    Range range;
    Value fallback;                   // null: unset
    std::vector<std::string> choices; // of a choice
    std::vector<Key> members;         // of each of its rows
};

/// Null if there is none.
const Key* find_key(const std::vector<Key>& keys, std::string_view name);
std::vector<std::string> names_of(const std::vector<Key>& keys);

struct Table {
    std::string name;     // empty for the top level
    std::string row_word; // what names a row ("ID", "NAME"); empty if the table is one row
    std::string meaning;
    std::vector<Key> keys;

    [[nodiscard]] bool has_rows() const { return !row_word.empty(); }
    /// "npc.1001", "rules", or empty.
    [[nodiscard]] std::string path_of(std::string_view row) const;
    /// "npc.1001.hp", "rules.damage", "seed".
    [[nodiscard]] std::string path_of(std::string_view row, std::string_view key) const;
};

const std::vector<Table>& all_tables();
/// Null if there is none.
const Table* find_table(std::string_view name);
const Table& table_named(std::string_view name);

} // namespace npcsim
