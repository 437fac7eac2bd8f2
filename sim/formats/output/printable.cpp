#include "formats/output/printable.hpp"

#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

namespace npcsim {
namespace {

/// Calls `visit(bytes, code point)` for each character, with -1 for a byte that is not UTF-8.
void each_character(std::string_view text, auto&& visit) {
    while (!text.empty()) {
        utf8proc_int32_t code = -1;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        const std::string_view bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
        visit(bytes, code);
        text.remove_prefix(bytes.size());
    }
}

/// Whether the character is a bidirectional control, which could reverse the rest of a line.
bool sets_direction(utf8proc_int32_t code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(take_line(text));
    return lines;
}

std::string printable(std::string_view text) {
    std::string result;
    each_character(text, [&](std::string_view bytes, utf8proc_int32_t code) {
        if (sets_direction(code)) result += fmt::format("\\u{:04x}", code);
        else if (code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC) result += bytes;
        else result += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.back()));
    });
    return result;
}

std::size_t width_of(std::string_view text) {
    int width = 0;
    each_character(text, [&](std::string_view, utf8proc_int32_t code) { width += utf8proc_charwidth(code); });
    return static_cast<std::size_t>(width);
}

std::string printable_json(std::string_view json) {
    std::string result;
    each_character(json, [&](std::string_view bytes, utf8proc_int32_t code) {
        const bool separates_lines = code == 0x2028 || code == 0x2029; // for some readers of JSON Lines
        if ((code >= 0x7f && code <= 0x9f) || separates_lines || sets_direction(code))
            result += fmt::format("\\u{:04x}", code);
        else result += bytes;
    });
    return result;
}

} // namespace npcsim
