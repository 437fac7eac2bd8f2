#include "settings/value.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim {
namespace {

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += {'\\', c};
        else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f)
            result += fmt::format("\\u{:04x}", static_cast<int>(c));
        else result += c;
    }
    return result + '"';
}

} // namespace

Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Object object) : data_(std::move(object)) {}

template <class T> const T& Value::as(const char* wanted) const {
    if (const T* held = std::get_if<T>(&data_)) return *held;
    throw InputError(fmt::format("expected {}, found {}", wanted, to_toml()));
}

bool Value::flag() const { return as<bool>("true or false"); }
std::int64_t Value::integer() const { return as<std::int64_t>("a whole number"); }
double Value::number() const { return is<std::int64_t>() ? static_cast<double>(integer()) : as<double>("a number"); }
const std::string& Value::text() const { return as<std::string>("text"); }
const Value::List& Value::list() const { return as<List>("a list"); }
const Value::Object& Value::object() const { return as<Object>("a table"); }

const Value& Value::operator[](std::string_view name) const {
    static const Value none;
    if (!is<Object>()) return none;
    const auto found =
        std::find_if(object().begin(), object().end(), [&](const Member& member) { return member.name == name; });
    return found != object().end() ? found->value : none;
}

Value& Value::add(std::string name, Value value) {
    if (is_null()) data_ = Object{};
    std::get<Object>(data_).push_back({std::move(name), std::move(value)});
    return *this;
}

void Value::set(std::string name, Value value) {
    if (is<Object>()) std::erase_if(std::get<Object>(data_), [&](const Member& member) { return member.name == name; });
    add(std::move(name), std::move(value));
}

std::string Value::to_toml() const {
    if (is_null()) return "nothing";
    if (is<bool>()) return flag() ? "true" : "false";
    if (is<std::int64_t>()) return std::to_string(integer());
    if (is<double>()) return fmt::format("{}", number());
    if (is<std::string>()) return in_quotes(text());
    std::vector<std::string> parts;
    if (is<List>()) {
        for (const Value& element : list()) parts.push_back(element.to_toml());
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    for (const Member& member : object()) parts.push_back(toml_key(member.name) + " = " + member.value.to_toml());
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

std::string toml_key(std::string_view name) {
    const bool bare = !name.empty() && std::all_of(name.begin(), name.end(), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
    return bare ? std::string(name) : in_quotes(name);
}

} // namespace npcsim
