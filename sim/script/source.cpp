#include "script/source.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// The length of the long bracket, such as [==[ ... ]==], that `rest` starts with, or 0.
std::size_t long_bracket(std::string_view rest) {
    const std::size_t second = rest.find_first_not_of('=', 1);
    if (!rest.starts_with('[') || second == std::string_view::npos || rest[second] != '[') return 0;
    const std::string closing = ']' + std::string(second - 1, '=') + ']';
    const std::size_t end = rest.find(closing, second);
    return end == std::string_view::npos ? rest.size() : end + closing.size();
}

std::size_t quoted_string(std::string_view rest) {
    std::size_t length = 1;
    while (length < rest.size() && rest[length] != rest.front()) length += rest[length] == '\\' ? 2 : 1;
    return std::min(length + 1, rest.size());
}

std::size_t comment(std::string_view rest) {
    const std::size_t bracket = long_bracket(rest.substr(2));
    return bracket != 0 ? 2 + bracket : std::min(rest.find_first_of("\r\n"), rest.size());
}

} // namespace

PreparedSource::PreparedSource(std::string_view source) {
    if (source.starts_with('\x1b'))
        throw ScriptFault{1, "this is Lua bytecode, which is never loaded. Give the source text."};
    if (source.starts_with("#!")) source.remove_prefix(std::min(source.find('\n'), source.size()));
    for (std::string_view rest = source; !rest.empty();) {
        std::size_t length = std::max<std::size_t>(long_bracket(rest), 1);
        if (rest.starts_with("--")) length = comment(rest);
        if (rest.front() == '"' || rest.front() == '\'') {
            length = quoted_string(rest);
            if (length > 2) literals.emplace_back(rest.substr(1, length - 2));
        }
        if (rest.front() == '^') {
            const auto line = static_cast<int>(std::count(text.begin(), text.end(), '\n')) + 1;
            throw ScriptFault{line,
                              "the operator ^ gives different bits on different machines. Multiply, or use math.sqrt."};
        }
        if (rest.starts_with("..")) length = rest.starts_with("...") ? 3 : 2;
        // ^ binds tighter than any other operator, so it takes the operand that # had.
        if (rest.front() == '#') text += std::string(" ") + length_operand + '^';
        else if (rest.substr(0, length) == "..") text += std::string(".. ") + join_operand + " ..";
        else text += rest.substr(0, length);
        rest.remove_prefix(length);
    }
}

} // namespace npcsim
