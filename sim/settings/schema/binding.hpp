#pragma once

// Connects C++ members to settings. `describe` derives a key's type and default from a member, and `bind` fills the
// member from a value that `coerce` has already checked.

#include "content/keys.hpp"
#include "core/time.hpp"
#include "core/words.hpp"
#include "settings/schema/schema.hpp"

#include <optional>
#include <type_traits>

namespace npcsim {

template <class T> inline constexpr bool is_optional = false;
template <class T> inline constexpr bool is_optional<std::optional<T>> = true;
template <class T> inline constexpr bool is_vector = false;
template <class T> inline constexpr bool is_vector<std::vector<T>> = true;

template <class Row> std::vector<Key> keys_of();

template <class T> constexpr KeyType key_type_of() {
    if constexpr (std::is_same_v<T, bool>) return KeyType::flag;
    else if constexpr (std::is_integral_v<T> || std::is_same_v<T, Period>) return KeyType::integer;
    else if constexpr (std::is_same_v<T, double>) return KeyType::decimal;
    else if constexpr (std::is_same_v<T, Millis>) return KeyType::duration;
    else if constexpr (std::is_same_v<T, std::string>) return KeyType::text;
    else if constexpr (std::is_enum_v<T>) return KeyType::choice;
    else if constexpr (std::is_same_v<T, FileName>) return KeyType::file;
    else if constexpr (std::is_same_v<T, Cell>) return KeyType::cell;
    else if constexpr (std::is_same_v<T, Extent>) return KeyType::extent;
    else if constexpr (std::is_same_v<T, std::vector<std::string>>) return KeyType::texts;
    else if constexpr (std::is_same_v<T, std::vector<std::int32_t>>) return KeyType::integers;
    else if constexpr (std::is_same_v<T, std::vector<Cell>>) return KeyType::cells;
    else if constexpr (std::is_same_v<T, Rect>) return KeyType::rect;
    else if constexpr (std::is_same_v<T, std::vector<Rect>>) return KeyType::rects;
    else return KeyType::rows;
}

template <class T> Value default_of(const T& member) {
    if constexpr (std::is_same_v<T, Period>) return member.ms;
    else if constexpr (std::is_same_v<T, Millis>) return member.n;
    else if constexpr (std::is_enum_v<T>) return word(member);
    else if constexpr (std::is_same_v<T, FileName> || std::is_same_v<T, Rect>) return {};
    else if constexpr (std::is_same_v<T, Cell> || std::is_same_v<T, Extent>) return Value::List{member.x, member.y};
    else if constexpr (is_vector<T>) return Value::List{};
    else return member;
}

template <class T> void describe(Key& key, const T& member) {
    if constexpr (is_optional<T>) {
        describe(key, typename T::value_type{});
        key.fallback = {};
    } else {
        key.type = key_type_of<T>();
        key.fallback = default_of(member);
        if constexpr (std::is_enum_v<T>) key.choices.assign(words_of<T>.begin(), words_of<T>.end());
        if constexpr (key_type_of<T>() == KeyType::rows) key.members = keys_of<typename T::value_type>();
    }
}

template <class Row> std::vector<Key> keys_of() {
    std::vector<Key> keys;
    const Row defaults{};
    Row::keys(defaults, [&](const char* name, const auto& member, const char* meaning, Range range = {}) {
        Key& key = keys.emplace_back();
        key.name = name;
        key.meaning = meaning;
        key.range = range;
        describe(key, member);
    });
    return keys;
}

/// Fills a row from `value_of(key name)`, which is null for a key that is not set.
template <class Row> void bind_row(Row& row, Millis tick_length, auto&& value_of);

template <class T> void bind(T& member, const Value& value, Millis tick_length) {
    const auto part = [&](std::size_t i) { return static_cast<std::int32_t>(value.list()[i].integer()); };
    if constexpr (is_optional<T>) bind(member.emplace(), value, tick_length);
    else if constexpr (is_vector<T>) {
        for (const Value& element : value.list()) bind(member.emplace_back(), element, tick_length);
    } else if constexpr (std::is_same_v<T, bool>) member = value.flag();
    else if constexpr (std::is_integral_v<T>) member = static_cast<T>(value.integer());
    else if constexpr (std::is_same_v<T, double>) member = value.number();
    else if constexpr (std::is_same_v<T, Period>) member.ms = static_cast<std::int32_t>(value.integer());
    else if constexpr (std::is_same_v<T, Millis>) member.n = value.integer();
    else if constexpr (std::is_same_v<T, std::string>) member = value.text();
    else if constexpr (std::is_same_v<T, FileName>) member.path = value.text();
    else if constexpr (std::is_same_v<T, Cell>) member = cell_at(part(0), part(1));
    else if constexpr (std::is_same_v<T, Extent>) member = {part(0), part(1)};
    else if constexpr (std::is_same_v<T, Rect>)
        member = {part(0), part(1), part(0) + part(2) - 1, part(1) + part(3) - 1};
    else if constexpr (std::is_enum_v<T>) member = from_word<T>(value.text()).value();
    else bind_row(member, tick_length, [&](std::string_view name) -> const Value& { return value[name]; });
}

template <class Row> void bind_row(Row& row, Millis tick_length, auto&& value_of) {
    Row::keys(row, [&]<class T>(const char* name, T& member, const char*, Range = {}) {
        if (const Value& value = value_of(name); !value.is_null()) bind(member, value, tick_length);
        if constexpr (std::is_same_v<T, Period>) member.ticks = timer_ticks(Millis{member.ms}, tick_length);
    });
}

} // namespace npcsim
