#include "formats/io/toml.hpp"

#include "core/limits.hpp"
#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <ranges>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>

namespace npcsim {
namespace {

Value to_value(const toml::node& node, const Origin& origin) {
    Value value;
    if (const toml::table* table = node.as_table()) {
        value = Value::Object{};
        for (const auto& [key, member] : *table) value.add(std::string(key.str()), to_value(member, origin));
    } else if (const toml::array* array = node.as_array()) {
        Value::List list;
        for (const toml::node& element : *array) list.push_back(to_value(element, origin));
        value = std::move(list);
    } else if (node.is_string()) value = node.as_string()->get();
    else if (node.is_integer()) value = node.as_integer()->get();
    else if (node.is_floating_point()) value = node.as_floating_point()->get();
    else if (node.is_boolean()) value = node.as_boolean()->get();
    else
        fail(origin.at(node.source().begin.line),
             R"(no setting is a date or a time of day. Write a length of time as "90s" or "1h30m".)");
    value.line = node.source().begin.line;
    return value;
}

[[noreturn]] void refuse_nesting(const Origin& origin) {
    fail(origin, fmt::format("keys, tables and lists are nested too deeply: the limit is {} levels. Check the brackets "
                             "and dots.",
                             max_nesting));
}

/// The length of the string or comment that `text` starts with.
std::size_t string_or_comment_length(std::string_view text) {
    const char quote = text.front();
    if (quote == '#') return std::min(text.find('\n'), text.size());
    const std::string_view mark = text.substr(0, text.starts_with(std::string(3, quote)) ? 3 : 1);
    for (std::size_t i = mark.size(); i < text.size(); ++i) {
        if (text[i] == '\\' && quote == '"') ++i;
        else if (text.substr(i).starts_with(mark)) // a long string may end in quotes of its own
            return mark.size() == 1 ? i + 1 : std::min(text.find_first_not_of(quote, i), text.size());
    }
    return text.size();
}

/// Refuses the two inputs that crash toml++: it recurses once for each part of a dotted key, and asserts on "[[[".
void refuse_what_breaks_the_parser(std::string_view text, const Origin& origin) {
    std::vector<std::size_t> dots{0}; // the dots seen outside all brackets, and then within each open bracket
    char last_mark = '\n';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const auto here = [&] {
            return origin.at(static_cast<std::uint32_t>(std::count(text.begin(), text.begin() + i, '\n') + 1));
        };
        const bool starts_statement = last_mark == '\n' && dots.size() == 1;
        if (starts_statement && text.substr(i).starts_with("[[["))
            fail(here(), "a table's header has one or two brackets, not three");
        if (c == '"' || c == '\'' || c == '#') i += string_or_comment_length(text.substr(i)) - 1;
        else if (c == '\n' || c == ',') dots.back() = 0;
        else if (c == '.') ++dots.back();
        else if (c == '[' || c == '{') dots.push_back(0);
        else if ((c == ']' || c == '}') && dots.size() > 1) dots.pop_back();
        if ((c == '.' || c == '[' || c == '{') && std::accumulate(dots.begin(), dots.end(), dots.size()) > max_nesting)
            refuse_nesting(here());
        if (c != ' ' && c != '\t') last_mark = c;
    }
}

/// The position of the first `mark` that is not in quotes, or npos.
std::size_t find_unquoted(std::string_view text, char mark) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == mark) return i;
        if (text[i] == '"' || text[i] == '\'') i += string_or_comment_length(text.substr(i)) - 1;
    }
    return std::string_view::npos;
}

/// Splits at the dots that are not in quotes. A part in quotes is read as TOML reads it, with its escapes.
std::vector<std::string> split_key(std::string_view key, const Origin& origin) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= key.size();) {
        const std::string_view part = key.substr(start, find_unquoted(key.substr(start), '.'));
        const bool is_quoted = trimmed(part).find_first_of("\"'") == 0;
        parts.emplace_back(is_quoted ? parse_toml(fmt::format("part = {}", part), origin)["part"].text() : part);
        start += part.size() + 1;
    }
    return parts;
}

std::string_view advice_on(const toml::parse_error& error, std::string_view text) {
    const std::string_view problem = error.description();
    if (problem.find("escape") != std::string_view::npos) return ". Write a path with / between its folders.";
    std::string_view line;
    for (std::size_t number = 0; number < error.source().begin.line && !text.empty(); ++number) line = take_line(text);
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' || line[i] == '\'' || line[i] == '#') i += string_or_comment_length(line.substr(i)) - 1;
        else if (static_cast<unsigned char>(line[i]) >= 0x80)
            return R"(. Outside quotes TOML takes only ASCII, so put a name or a text in quotes: "生命" = "hp".)";
    }
    return "";
}

bool ends_with_operator(std::string_view key) { return key.ends_with('*') || key.ends_with('+') || key.ends_with('-'); }

} // namespace

Value parse_toml(std::string_view text, const Origin& origin) {
    refuse_what_breaks_the_parser(text, origin);
    try {
        return to_value(toml::parse(text), origin);
    } catch (const toml::parse_error& error) {
        fail(origin.at(error.source().begin.line),
             fmt::format("not valid TOML at column {}: {}{}", error.source().begin.column, error.description(),
                         advice_on(error, text)));
    }
}

std::size_t find_equals_sign(std::string_view assignment) { return find_unquoted(assignment, '='); }

Value parse_assignment(std::string_view text, const Origin& origin) {
    const std::size_t equals = find_equals_sign(text);
    if (equals == std::string_view::npos || equals == 0)
        fail(origin, "expected KEY=VALUE, such as npc.1001.hp=500 or 'npc.*.hp*=1.1'");
    if (!is_utf8(text)) fail(origin, "this is not UTF-8");
    std::string_view key = trimmed(text.substr(0, equals));
    const std::string written(trimmed(text.substr(equals + 1)));

    Value value = written;
    if (ends_with_operator(key)) {
        value = key.back() + written;
        key = trimmed(key.substr(0, key.size() - 1));
    } else if (written.find_first_of("[{\"'") == 0) {
        value = Value(parse_toml("value = " + written, origin)["value"]);
    }
    const std::vector<std::string> parts = split_key(key, origin);
    if (parts.size() > max_nesting) refuse_nesting(origin);
    for (const std::string& part : std::views::reverse(parts)) value = Value::Object{{part, std::move(value)}};
    return value;
}

bool assigns_signed_value(std::string_view text) {
    const std::size_t equals = find_equals_sign(text);
    return equals != std::string_view::npos && !ends_with_operator(trimmed(text.substr(0, equals))) &&
           trimmed(text.substr(equals + 1)).find_first_of("+-") == 0;
}

} // namespace npcsim
