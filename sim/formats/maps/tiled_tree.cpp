#include "formats/maps/tiled_tree.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"
#include "formats/io/json.hpp"
#include "formats/maps/tmx.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace npcsim {
namespace {

/// `typed` is a property or a list's item.
Value value_of_property(const Value& typed) {
    if (typed["type"] == Value("object")) return Value::Object{{"object", tiled_text(typed["value"])}};
    if (!typed["value"].is<Value::List>()) return typed["value"];
    Value::List items;
    for (const Value& item : typed["value"].list())
        items.push_back(item["value"].is_null() ? item : value_of_property(item));
    return items;
}

void add_class_members(const std::string& name, const Value& value, Value::Object& properties) {
    if (!value.is<Value::Object>()) return properties.push_back({name, value});
    for (const auto& [member, inner] : value.object()) add_class_members(name + '.' + member, inner, properties);
}

} // namespace

Value parse_tiled_file(std::string bytes, const Origin& origin) {
    const std::string text = decode_text(std::move(bytes), origin);
    if (trimmed(text).empty()) fail(origin, "the file is empty. Save it from Tiled again.");
    if (trimmed(text).starts_with('<')) return parse_tmx(text, origin);
    try {
        return parse_json(text);
    } catch (const InputError& problem) {
        fail(origin, fmt::format("cannot read this Tiled file: {}", problem.what()));
    }
}

std::string tiled_text(const Value& value) {
    if (value.is_null()) return "";
    return value.is<std::string>() ? value.text() : value.to_toml();
}

double tiled_number(const Value& holder, std::string_view name) {
    const std::string text = tiled_text(holder[name]);
    double number = 0;
    const bool is_read =
        std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
    if (!is_read || !(std::abs(number) < 1e9)) throw InputError(fmt::format("{} cannot be '{}'", name, text));
    return number;
}

bool tiled_flag(const Value& value) {
    const std::string text = lower_case(tiled_text(value));
    return text == "true" || text == "1" || text == "yes";
}

const Value::List& tiled_list(const Value& value) {
    static const Value::List none;
    return value.is_null() ? none : value.list();
}

std::string tiled_class(const Value& holder) {
    const std::string stated = tiled_text(holder["class"]);
    return stated.empty() ? tiled_text(holder["type"]) : stated;
}

Value::Object tiled_properties(const Value& listed) {
    if (listed.is<Value::Object>()) return listed.object(); // before Tiled 1.2
    Value::Object properties;
    for (const Value& property : tiled_list(listed)) {
        const std::string name = tiled_text(property["name"]);
        if (property["type"] == Value("class")) add_class_members(name, property["value"], properties);
        else properties.push_back({name, value_of_property(property)});
    }
    return properties;
}

void inherit_properties(Value::Object& own, const Value::Object& inherited) {
    if (inherited.empty()) return;
    std::set<std::string> overridden;
    for (const Value::Member& property : own) overridden.insert(property.name);
    for (const Value::Member& property : inherited) {
        if (!overridden.contains(property.name)) own.push_back(property);
    }
}

} // namespace npcsim
