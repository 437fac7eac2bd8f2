#pragma once

// Every state struct lists its fields once:
//
//     static void fields(auto& self, auto&& field) { field(0, "hp", self.hp); ... }
//
// Hashing, saving, restoring, dumping and diffing all walk that list. The number is the field's tag, and is permanent.
// A field at its default always encodes as 0 and is left out everywhere, so a new field changes no old hash.

#include "core/ids.hpp"
#include "core/time.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace npcsim {

inline constexpr unsigned max_fields = 32;

/// A record's fields by tag, as plain integers of at most 56 bits.
using FieldValues = std::array<std::int64_t, max_fields>;

template <class T> constexpr std::int64_t encode_field(const T& value) {
    if constexpr (std::is_same_v<T, Tick>) return value.n;
    else if constexpr (std::is_same_v<T, ActorId>) return static_cast<std::uint32_t>(number_of(value) + 1);
    else return static_cast<std::int64_t>(value);
}

template <class T> constexpr T decode_field(std::int64_t value) {
    if constexpr (std::is_same_v<T, Tick>) return Tick{static_cast<std::uint32_t>(value)};
    else if constexpr (std::is_same_v<T, ActorId>) return ActorId{static_cast<std::uint32_t>(value - 1)};
    else return static_cast<T>(value);
}

/// Calls `visit(tag, value)` for each field of `record`, encoded.
template <class Record> constexpr void each_field(const Record& record, auto&& visit) {
    Record::fields(record, [&](unsigned tag, std::string_view, const auto& value) { visit(tag, encode_field(value)); });
}

template <class Record> FieldValues values_of(const Record& record) {
    FieldValues values{};
    each_field(record, [&](unsigned tag, std::int64_t value) { values[tag] = value; });
    return values;
}

template <class Record> bool same_fields(const Record& a, const Record& b) {
    FieldValues values; // NOLINT(*-member-init): only the listed tags are read
    each_field(a, [&](unsigned tag, std::int64_t value) { values[tag] = value; });
    std::int64_t differing_bits = 0;
    each_field(b, [&](unsigned tag, std::int64_t value) { differing_bits |= values[tag] ^ value; });
    return differing_bits == 0;
}

template <class Record> void assign_fields(Record& record, const FieldValues& values) {
    Record::fields(record,
                   [&]<class T>(unsigned tag, std::string_view, T& value) { value = decode_field<T>(values[tag]); });
}

/// Decides how a field's value is shown, and how a recording packs it.
enum class FieldKind : std::uint8_t { number, flag, tick, actor, name, choice };

struct FieldInfo {
    unsigned tag = 0;
    std::string name;
    FieldKind kind = FieldKind::number;
    std::vector<std::string> choices;
};

template <class T> FieldInfo describe_field(unsigned tag, std::string_view name) {
    FieldInfo info{tag, std::string(name), FieldKind::number, {}};
    if constexpr (std::is_same_v<T, bool>) info.kind = FieldKind::flag;
    else if constexpr (std::is_same_v<T, Tick>) info.kind = FieldKind::tick;
    else if constexpr (std::is_same_v<T, ActorId>) info.kind = FieldKind::actor;
    else if constexpr (std::is_same_v<T, Name>) info.kind = FieldKind::name;
    else if constexpr (std::is_enum_v<T>) {
        const auto words = words_for(T{});
        info.kind = FieldKind::choice;
        info.choices.assign(words.begin(), words.end());
    }
    return info;
}

template <class Record> std::vector<FieldInfo> describe_fields() {
    std::vector<FieldInfo> list;
    const Record sample{};
    Record::fields(sample, [&]<class T>(unsigned tag, std::string_view name, const T&) {
        list.push_back(describe_field<T>(tag, name));
    });
    return list;
}

} // namespace npcsim
