#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace npcsim {

/// An enumeration that users see declares `words_for(Enum)`: its values' names, in order.
template <class... Text> constexpr auto words(Text... text) {
    return std::array<std::string_view, sizeof...(text)>{text...};
}

template <class Enum> inline constexpr auto words_of = words_for(Enum{});
template <class Enum> inline constexpr std::size_t count_of = words_of<Enum>.size();

template <class Enum> constexpr std::size_t index_of(Enum value) { return static_cast<std::size_t>(value); }
template <class Enum> constexpr std::string_view word(Enum value) { return words_of<Enum>.at(index_of(value)); }

} // namespace npcsim
