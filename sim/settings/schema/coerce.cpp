#include "settings/schema/coerce.hpp"

#include "core/error.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace npcsim {
namespace {

[[noreturn]] void reject(const Value& value, std::string_view wanted) {
    throw InputError(fmt::format("must be {}, not {}", wanted, value.to_toml()));
}

std::int64_t whole_number(const Value& value) {
    if (value.is<std::int64_t>()) return value.integer();
    const std::string text = value.is<std::string>() ? std::string(trimmed(value.text())) : value.to_toml();
    if (const std::optional<std::int64_t> plain = parse_integer(text)) return *plain;
    const std::optional<Decimal> decimal = parse_decimal(text);
    if (!decimal || decimal->digits % decimal->divisor != 0) reject(value, "a whole number");
    return decimal->digits / decimal->divisor;
}

Value to_integer(const Value& value, Range range) {
    const std::int64_t number = whole_number(value);
    if (number < range.min || number > range.max) reject(number, fmt::format("from {} to {}", range.min, range.max));
    return number;
}

/// A number too large for a server's 32 bits counts as a text id.
Value to_type_id(const Value& value) {
    const std::string text = value.is<std::string>() ? std::string(trimmed(value.text())) : value.to_toml();
    if (const std::int64_t number = parse_integer(text).value_or(0); number > max_number) return std::to_string(number);
    if (value.is<std::string>() && !text.empty() && !parse_decimal(text)) return text;
    return to_integer(value, {});
}

Value to_decimal(const Value& value) {
    if (value.is_number() && std::isfinite(value.number())) return value;
    const std::optional<Decimal> decimal =
        value.is<std::string>() ? parse_decimal(trimmed(value.text())) : std::nullopt;
    if (!decimal) reject(value, "a number");
    return static_cast<double>(decimal->digits) / static_cast<double>(decimal->divisor);
}

/// Whether a number key's value is the text of a formula. Linking compiles it.
bool is_formula(const Key& key, const Value& value) {
    if (!key.takes_formula || !value.is<std::string>()) return false;
    const std::string_view text = trimmed(value.text());
    if (text.empty() || parse_decimal(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)))) return false;
    // A spreadsheet turns some cells into dates, and people write ranges. Neither may pass for arithmetic.
    const bool is_bare = text.find_first_not_of("0123456789-/") == std::string_view::npos;
    if (is_bare && (text.find('-', 1) != std::string_view::npos || std::count(text.begin(), text.end(), '/') > 1))
        throw InputError(fmt::format("is {}, which looks like a range or a date. Write one number, or a formula with "
                                     "spaces round its operators.",
                                     value.to_toml()));
    return true;
}

/// A whole number is held as one, however it was written.
Value to_real_number(const Value& value) {
    if (value.is<bool>()) return value.flag() ? 1 : 0;
    const double number = to_decimal(value).number();
    if (std::abs(number) > 0x1p52) reject(value, "at most 4503599627370496 in size");
    return std::floor(number) == number ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

/// The labels are sorted, so that their order in a file never shows as a difference.
Value to_grid(const Value& value, bool is_row = false) {
    if (!value.is<Value::Object>()) reject(value, "a table such as { fire = { water = 50 } }, or { 1 = 100, 2 = 120 }");
    Value::Object cells = value.object();
    for (auto& [label, cell] : cells) {
        try {
            cell = cell.is<Value::Object>() && !is_row ? to_grid(cell, true) : to_real_number(cell);
        } catch (const InputError& problem) {
            throw InputError(fmt::format("at {} {}", toml_key(label), problem.what()));
        }
    }
    std::sort(cells.begin(), cells.end(),
              [](const Value::Member& a, const Value::Member& b) { return RowOrder{}(a.name, b.name); });
    return cells;
}

Value to_duration(const Value& value) {
    const std::string text = value.is<std::string>() ? value.text() : value.to_toml();
    const std::optional<Millis> length = parse_duration(text);
    if (text.starts_with('-') && parse_duration(text.substr(1))) reject(value, "0s or more");
    if (!length) reject(value, R"(a time with a unit, such as "90s", "10m", "1h30m" or "250ms")");
    if (*length > max_duration) reject(value, "at most " + format_duration(max_duration));
    return length->n;
}

Value to_flag(const Value& value) {
    const std::string text = lower_case(value.is<std::string>() ? std::string(trimmed(value.text())) : value.to_toml());
    if (text == "true" || text == "yes" || text == "1") return true;
    if (text == "false" || text == "no" || text == "0") return false;
    reject(value, "true or false");
}

Value to_text(const Value& value) {
    if (value.is<std::string>()) return value.text();
    if (!value.is<std::int64_t>()) reject(value, "text in quotes");
    return value.to_toml();
}

Value to_choice(const Key& key, const Value& value) {
    const std::string text = lower_case(trimmed(to_text(value).text()));
    if (std::find(key.choices.begin(), key.choices.end(), text) != key.choices.end()) return text;
    reject(value, fmt::format("one of {}", fmt::join(key.choices, ", ")));
}

/// Returns a value's elements. Text is split at any of `separators`, and any other single value is a list of one.
Value::List elements_of(const Value& value, std::string_view separators) {
    if (value.is<Value::List>()) return value.list();
    if (!value.is<std::string>()) return {value};
    Value::List elements;
    for (std::string_view rest = value.text(); !rest.empty();) {
        const std::size_t end = std::min(rest.find_first_of(separators), rest.size());
        if (const std::string_view element = trimmed(rest.substr(0, end)); !element.empty())
            elements.emplace_back(element);
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return elements;
}

Value to_list(const Value& value, auto&& convert) {
    Value::List elements = elements_of(value, "|");
    for (Value& element : elements) element = convert(element);
    return elements;
}

Value to_tuple(const Value& value, Range range, std::size_t size, std::string_view shape) {
    Value::List elements = elements_of(value, ",|");
    if (elements.size() != size) reject(value, shape);
    for (Value& element : elements) element = to_integer(element, range);
    return elements;
}

Value to_extent(const Value& value, Range range) {
    const Value::List elements = elements_of(value, ",|");
    return to_tuple(elements.size() == 1 ? Value::List{elements[0], elements[0]} : value, range, 2,
                    "a number or [x, y]");
}

/// Flattens the tables within an entry: `values = { x = 1 }` into `values.x`, and an effect's `summon = { npc = 7 }`,
/// which is written as in a skill, into `npc`.
Value flattened(const Value& row, const std::vector<Key>& keys) {
    Value flat = Value::Object{};
    for (const auto& [name, member] : row.object()) {
        const bool is_of_action = row["action"] == Value(name);
        const bool is_nested =
            member.is<Value::Object>() && (is_of_action || find_key(keys, name + ".NAME") != nullptr);
        if (!is_nested) flat.add(name, member);
        for (const auto& [part, part_value] : is_nested ? member.object() : Value::Object{})
            flat.add(is_of_action ? part : name + '.' + part, part_value);
    }
    return flat;
}

Value to_rows(const Key& key, const Value& value, const std::string& path, const Origin& origin,
              Diagnostics& diagnostics) {
    return to_list(value, [&](const Value& written) {
        if (!written.is<Value::Object>())
            reject(written, fmt::format("a list of tables with {}", fmt::join(names_of(key.members), ", ")));
        const Origin row_origin = origin.at(written.line);
        const Value row = flattened(written, key.members);
        std::vector<const Key*> members;
        members.reserve(key.members.size());
        for (const Key& member : key.members) members.push_back(&member);
        for (const auto& [name, member] : row.object()) {
            const Key* found = find_key(key.members, name);
            if (found == nullptr)
                diagnostics.error(row_origin.at(member.line),
                                  unknown_key_message(path + '.' + name, name, names_of(key.members)));
            else if (found->is_member) members.push_back(found);
        }
        std::sort(members.begin() + std::ssize(key.members), members.end(),
                  [](const Key* a, const Key* b) { return a->name < b->name; });
        Value result = Value::Object{};
        result.line = written.line;
        for (const Key* member : members) {
            const Value& given = row[member->name];
            const std::optional<Value> checked =
                given.is_null() || member->is_pattern()
                    ? member->fallback
                    : coerce(*member, given, path + '.' + member->name, row_origin.at(given.line), diagnostics);
            if (!checked) diagnostics.refuse(path);
            if (const Value& kept = checked ? *checked : member->fallback; !kept.is_null())
                result.add(member->name, kept);
        }
        return result;
    });
}

Value to_plain(const Key& key, const Value& value) {
    if (is_formula(key, value)) return trimmed(value.text());
    if (key.names_type) return key.type == KeyType::integers ? to_list(value, to_type_id) : to_type_id(value);
    switch (key.type) {
    case KeyType::integer: return to_integer(value, key.range);
    case KeyType::decimal: return key.takes_formula ? to_real_number(value) : to_decimal(value);
    case KeyType::grid: return to_grid(value);
    case KeyType::duration: return to_duration(value);
    case KeyType::flag: return to_flag(value);
    case KeyType::text: return to_text(value);
    case KeyType::file: return key.name == "map" && value["file"].is<std::string>() ? value : to_text(value);
    case KeyType::choice: return to_choice(key, value);
    case KeyType::cell: return to_tuple(value, key.range, 2, "[x, y]");
    case KeyType::extent: return to_extent(value, key.range);
    case KeyType::texts: return to_list(value, to_text);
    case KeyType::integers: return to_list(value, [&](const Value& one) { return to_integer(one, key.range); });
    case KeyType::cells:
        return to_list(value, [&](const Value& one) { return to_tuple(one, key.range, 2, "a list of [x, y]"); });
    case KeyType::rect: return to_tuple(value, key.range, 4, "[x, y, width, height]");
    case KeyType::rects:
        return to_list(
            value, [&](const Value& one) { return to_tuple(one, key.range, 4, "a list of [x, y, width, height]"); });
    default: return value; // the loader checks the options of table files itself
    }
}

} // namespace

std::optional<Value> coerce(const Key& key, const Value& value, const std::string& path, const Origin& origin,
                            Diagnostics& diagnostics, std::string_view advice) {
    try {
        return key.type == KeyType::rows ? to_rows(key, value, path, origin, diagnostics) : to_plain(key, value);
    } catch (const InputError& problem) {
        diagnostics.error(origin, fmt::format("{} {}{}", path, problem.what(), advice));
        diagnostics.refuse(path);
        return std::nullopt;
    }
}

Value as_written(const Key& key, const Value& value) {
    if (value.is_null()) return value;
    if (key.type == KeyType::duration) return format_duration(Millis{value.integer()});
    if (key.type != KeyType::rows) return value;
    Value::List rows;
    for (const Value& row : value.list()) {
        Value& written = rows.emplace_back(Value::Object{});
        for (const auto& [name, member] : row.object())
            written.add(name, as_written(*find_key(key.members, name), member));
    }
    return rows;
}

std::string unknown_key_message(const std::string& path, const std::string& name,
                                const std::vector<std::string>& known) {
    return fmt::format("unknown key '{}'. {}", path, suggestion(name, known));
}

Value without_defaults(const Key& key, const Value& list) {
    Value::List entries;
    for (const Value& entry : list.list()) {
        Value& brief = entries.emplace_back(Value::Object{});
        for (const auto& [name, member] : entry.object()) {
            const Key& member_key = *find_key(key.members, name);
            if (!(member == member_key.fallback)) brief.add(name, as_written(member_key, member));
        }
    }
    return entries;
}

bool looks_like_list(std::string_view item) {
    constexpr std::array separators{",", ";", "，", "；", "、", "｜"};
    return std::any_of(separators.begin(), separators.end(),
                       [&](const char* one) { return item.find(one) != std::string_view::npos; });
}

} // namespace npcsim
