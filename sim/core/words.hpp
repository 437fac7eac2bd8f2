#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace npcsim {

/// An enumeration that users see declares `words_for(Enum)`, which returns the names of its values in order.
template <class... Text> constexpr auto words(Text... text) {
    return std::array<std::string_view, sizeof...(text)>{text...};
}

template <class Enum> inline constexpr auto words_of = words_for(Enum{});
template <class Enum> inline constexpr std::size_t count_of = words_of<Enum>.size();

template <class Enum> constexpr std::size_t index_of(Enum value) { return static_cast<std::size_t>(value); }
template <class Enum> constexpr std::string_view word(Enum value) { return words_of<Enum>.at(index_of(value)); }

/// The first value that has this word, if any does.
template <class Enum> constexpr std::optional<Enum> from_word(std::string_view text) {
    for (std::size_t i = 0; i < count_of<Enum>; ++i) {
        if (words_of<Enum>[i] == text) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

} // namespace npcsim
