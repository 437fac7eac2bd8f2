#pragma once

// Connects C++ members to settings. `describe` derives a key's type and default from a member, and `bind` fills the
// member from a value that `coerce` has already checked.

#include "content/game_model.hpp"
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

template <class T> inline constexpr bool is_amount = std::is_same_v<T, Amount> || std::is_same_v<T, RealAmount>;
template <class T> inline constexpr bool is_by_name = false;
template <class T> inline constexpr bool is_by_name<ByName<T>> = true;

template <class Row> std::vector<Key> keys_of();

template <class T> constexpr KeyType key_type_of() {
    if constexpr (std::is_same_v<T, bool>) return KeyType::flag;
    else if constexpr (std::is_integral_v<T> || std::is_same_v<T, Period> || std::is_same_v<T, Amount> ||
                       std::is_same_v<T, TypeId>)
        return KeyType::integer;
    else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, RealAmount>) return KeyType::decimal;
    else if constexpr (std::is_same_v<T, WrittenCells>) return KeyType::grid;
    else if constexpr (std::is_same_v<T, Millis>) return KeyType::duration;
    else if constexpr (std::is_same_v<T, std::string>) return KeyType::text;
    else if constexpr (std::is_enum_v<T>) return KeyType::choice;
    else if constexpr (std::is_same_v<T, FileName>) return KeyType::file;
    else if constexpr (std::is_same_v<T, Cell>) return KeyType::cell;
    else if constexpr (std::is_same_v<T, Extent>) return KeyType::extent;
    else if constexpr (std::is_same_v<T, std::vector<std::string>>) return KeyType::texts;
    else if constexpr (std::is_same_v<T, std::vector<std::int32_t>> || std::is_same_v<T, std::vector<TypeId>>)
        return KeyType::integers;
    else if constexpr (std::is_same_v<T, std::vector<Cell>>) return KeyType::cells;
    else if constexpr (std::is_same_v<T, Rect>) return KeyType::rect;
    else if constexpr (std::is_same_v<T, std::vector<Rect>>) return KeyType::rects;
    else return KeyType::rows;
}

template <class T> Value default_of(const T& member) {
    if constexpr (std::is_same_v<T, Period>) return member.ms;
    else if constexpr (is_amount<T>) return static_cast<std::int64_t>(member.constant);
    else if constexpr (std::is_same_v<T, Millis>) return member.n;
    else if constexpr (std::is_enum_v<T>) return word(member);
    else if constexpr (std::is_same_v<T, FileName> || std::is_same_v<T, Rect> || std::is_same_v<T, WrittenCells> ||
                       std::is_same_v<T, TypeId>)
        return {};
    else if constexpr (std::is_same_v<T, Cell> || std::is_same_v<T, Extent>) return Value::List{member.x, member.y};
    else if constexpr (is_vector<T>) return Value::List{};
    else return member;
}

template <class T> void describe(Key& key, const T& member) {
    if constexpr (is_optional<T>) {
        describe(key, typename T::value_type{});
        key.fallback = {};
    } else if constexpr (is_by_name<T>) {
        describe(key, std::optional<typename T::mapped_type>{});
    } else {
        key.takes_formula = is_amount<T>;
        key.names_type = std::is_same_v<T, TypeId> || std::is_same_v<T, std::vector<TypeId>>;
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

/// Fills a row from the values that are set. `each_value(visit)` calls `visit(key name, value)` for each of those.
template <class Row> void bind_row(Row& row, Millis tick_length, auto&& each_value);

/// A formula stays as its text until linking compiles it.
template <class Number> void bind_amount(BasicAmount<Number>& amount, const Value& value) {
    if (value.is<std::string>()) amount.formula = std::make_shared<Formula>(Formula{{Routine{"", value.text()}}});
    amount.constant = value.is<std::string>() ? 0 : static_cast<Number>(value.number());
}

template <class T> void bind(T& member, const Value& value, Millis tick_length) {
    const auto part = [&](std::size_t i) { return static_cast<std::int32_t>(value.list()[i].integer()); };
    if constexpr (is_optional<T>) bind(member.emplace(), value, tick_length);
    else if constexpr (is_vector<T>) {
        for (const Value& element : value.list()) bind(member.emplace_back(), element, tick_length);
    } else if constexpr (std::is_same_v<T, bool>) member = value.flag();
    else if constexpr (is_amount<T>) bind_amount(member, value);
    else if constexpr (std::is_same_v<T, WrittenCells>) return;
    else if constexpr (std::is_integral_v<T>) member = static_cast<T>(value.integer());
    else if constexpr (std::is_same_v<T, double>) member = value.number();
    else if constexpr (std::is_same_v<T, Period>) member.ms = static_cast<std::int32_t>(value.integer());
    else if constexpr (std::is_same_v<T, Millis>) member.n = value.integer();
    else if constexpr (std::is_same_v<T, std::string>) member = value.text();
    else if constexpr (std::is_same_v<T, TypeId>) member.row = value.is<std::string>() ? value.text() : value.to_toml();
    else if constexpr (std::is_same_v<T, FileName>) member.path = value.text();
    else if constexpr (std::is_same_v<T, Cell>) member = cell_at(part(0), part(1));
    else if constexpr (std::is_same_v<T, Extent>) member = {part(0), part(1)};
    else if constexpr (std::is_same_v<T, Rect>)
        member = {part(0), part(1), part(0) + part(2) - 1, part(1) + part(3) - 1};
    else if constexpr (std::is_enum_v<T>) member = from_word<T>(value.text()).value();
    else
        bind_row(member, tick_length, [&](auto&& visit) {
            for (const auto& [name, part_value] : value.object()) visit(name, part_value);
        });
}

/// Sets what an amount or a timer needs besides its value.
template <class T> void complete(T& member, const char* key, Range range, Millis tick_length) {
    if constexpr (is_optional<T>) {
        if (member) complete(*member, key, range, tick_length);
    } else if constexpr (is_by_name<T>) {
        for (auto& [name, one] : member) complete(one, key, range, tick_length);
    } else if constexpr (is_amount<T>) {
        if constexpr (std::is_same_v<T, Amount>) member.ticks = timer_ticks(Millis{member.constant}, tick_length);
        member.range = range;
        member.key = key;
    } else if constexpr (std::is_same_v<T, Period>) {
        member.ticks = timer_ticks(Millis{member.ms}, tick_length);
    }
}

template <class Row> void bind_row(Row& row, Millis tick_length, auto&& each_value) {
    Row::keys(row, [&]<class T>(const char* key, T& member, const char*, Range range = {}) {
        const std::string_view wanted = key;
        each_value([&](std::string_view name, const Value& value) {
            if constexpr (is_by_name<T>) {
                if (const std::string_view prefix = wanted.substr(0, wanted.size() - 4); name.starts_with(prefix))
                    bind(member[std::string(name.substr(prefix.size()))], value, tick_length);
            } else if (name == wanted) {
                // Linking works out the formula in an actor's plain number key.
                constexpr bool is_plain_number = std::is_same_v<T, std::int32_t> || std::is_same_v<T, Period>;
                if (!is_plain_number || !value.is<std::string>()) bind(member, value, tick_length);
            }
        });
        complete(member, key, range, tick_length);
    });
}

} // namespace npcsim
