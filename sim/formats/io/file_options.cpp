#include "formats/io/file_options.hpp"

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {

void FileOptions::refuse(std::string_view name, std::string_view rule) const {
    fail(origin_, fmt::format("{} must {}", name, rule));
}

void FileOptions::allow_only(const std::string& path, const std::vector<std::string>& known) const {
    Diagnostics unknown;
    for (const auto& [name, value] : options_.object()) {
        if (std::find(known.begin(), known.end(), name) == known.end())
            unknown.error(origin_.at(value.line), unknown_key_message(path + '.' + name, name, known));
    }
    unknown.stop_on_errors();
}

// On the command line every value is text, so flags and numbers are accepted in that form too.
bool FileOptions::flag(std::string_view name, bool fallback) const {
    const Value& value = options_[name];
    if (value.is_null()) return fallback;
    if (value == Value("true") || value == Value("false")) return value.text() == "true";
    if (!value.is<bool>()) refuse(name, "be true or false");
    return value.flag();
}

std::optional<std::uint32_t> FileOptions::row_number(std::string_view name) const {
    const Value& value = options_[name];
    if (value.is_null()) return std::nullopt;
    const std::int64_t number = parse_integer(value.is<std::string>() ? value.text() : value.to_toml()).value_or(-1);
    if (number < 0 || number > std::int64_t{max_table_lines}) refuse(name, "be a row's number, counted from 1");
    return static_cast<std::uint32_t>(number);
}

std::string FileOptions::text(std::string_view name, std::string_view rule) const {
    const Value& value = options_[name];
    if (value.is_null()) return "";
    if (!value.is<std::string>()) refuse(name, rule);
    return value.text();
}

std::vector<std::string> FileOptions::texts(std::string_view name, std::string_view rule) const {
    const Value& value = options_[name];
    std::vector<std::string> result;
    if (value.is_null()) return result;
    if (!value.is<Value::List>()) refuse(name, rule);
    for (const Value& element : value.list()) {
        if (!element.is<std::string>()) refuse(name, rule);
        result.push_back(element.text());
    }
    return result;
}

std::map<std::string, std::string> FileOptions::text_map(std::string_view name, std::string_view rule) const {
    const Value& value = options_[name];
    std::map<std::string, std::string> result;
    if (value.is_null()) return result;
    if (!value.is<Value::Object>()) refuse(name, rule);
    for (const auto& [key, element] : value.object()) {
        if (!element.is<std::string>()) refuse(name, rule);
        result.emplace(key, element.text());
    }
    return result;
}

std::vector<std::string> FileOptions::blanks() const {
    const Value& value = options_["blank"];
    std::vector<std::string> result;
    if (value.is_null()) return result;
    for (const Value& element : value.is<Value::List>() ? value.list() : Value::List{value}) {
        if (!element.is<std::string>() && !element.is_number())
            refuse("blank", R"(be a list of the values that mean "not set", such as ["-1", "null"])");
        result.push_back(element.is_number() ? element.to_toml() : element.text());
    }
    return result;
}

bool is_blank_value(std::string_view text, const std::vector<std::string>& blanks) {
    return std::any_of(blanks.begin(), blanks.end(), [&](const std::string& blank) {
        const std::optional<Decimal> a = parse_decimal(trimmed(text));
        const std::optional<Decimal> b = parse_decimal(trimmed(blank));
        if (a && b) return Wide{a->digits} * b->divisor == Wide{b->digits} * a->divisor;
        return lower_case(trimmed(text)) == lower_case(trimmed(blank));
    });
}

} // namespace npcsim
