#pragma once

// The schema: the one list of all tables and their keys, gathered from the `keys` functions of the structs in content/.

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
    grid, // the cells of a lookup
    table_files,
};

struct Key {
    std::string name;
    KeyType type = KeyType::integer;
    std::string meaning;
    Range range;
    Value fallback;                   // the default; null if the key is then unset
    std::vector<std::string> choices; // the words that a `choice` key accepts
    std::vector<Key> members;         // the keys within each entry of a `rows` key
    bool takes_formula = false;       // a number key that may hold a formula, as text
    bool is_member = false;           // a key such as `cost.mana`, which a pattern stands for
    bool names_type = false;          // a number key, or a list, that may hold an NPC type's text id

    /// A pattern such as `cost.NAME` stands for any number of keys. No row sets the pattern itself.
    [[nodiscard]] bool is_pattern() const { return !is_member && name.ends_with("NAME"); }
    [[nodiscard]] std::string_view prefix() const { return std::string_view(name).substr(0, name.size() - 4); }
};

/// Returns null if no key or pattern has this name. A pattern's member is made on first use, and lasts for good.
const Key* find_key(const std::vector<Key>& keys, std::string_view name);
std::vector<std::string> names_of(const std::vector<Key>& keys);

struct Table {
    std::string name;     // empty for the top level
    std::string row_word; // what names a row ("ID", "NAME"); empty if the table is one row
    std::string meaning;
    std::vector<Key> keys;

    [[nodiscard]] bool has_rows() const { return !row_word.empty(); }
    /// Returns a row's dotted path: "npc.1001", "rules", or "" for the top level.
    [[nodiscard]] std::string path_of(std::string_view row) const;
    /// Returns a key's dotted path: "npc.1001.hp", "rules.damage" or "seed".
    [[nodiscard]] std::string path_of(std::string_view row, std::string_view key) const;
};

const std::vector<Table>& all_tables();
/// Returns null if no table has this name.
const Table* find_table(std::string_view name);
const Table& table_named(std::string_view name);

} // namespace npcsim
