#include "import/reading/field.hpp"

#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace npcsim::importing {

void Field::refuse(std::string_view problem) const { fail(origin_, fmt::format("{} {}", name_, problem)); }

Field Field::operator[](std::string_view member) const {
    if (*this && !value_.is<Value::Object>()) refuse("must be a group of keys and values");
    return {value_[member], std::string(member), origin_};
}

Field Field::required(std::string_view member) const {
    Field found = (*this)[member];
    if (!found) refuse(fmt::format("has no {}. Add it, or restore the file if it was cut short.", member));
    return found;
}

std::vector<Field> Field::members() const {
    std::vector<Field> found;
    if (!*this) return found;
    if (!value_.is<Value::Object>()) refuse("must be a group of keys and values");
    for (const auto& [name, value] : value_.object()) found.emplace_back(value, name, origin_);
    return found;
}

std::vector<Field> Field::items() const {
    std::vector<Field> found;
    if (!*this) return found;
    if (!is_list()) refuse("must be a list");
    for (const Value& item : value_.list()) found.emplace_back(item, "an entry of " + name_, origin_);
    return found;
}

void Field::check_keys(WordList known, Diagnostics& diagnostics) const {
    for (const Field& member : members()) {
        if (std::ranges::find(known, member.name_) != known.end()) {
            const Value& first = value_[member.name_];
            if (&first != &member.value_) member.refuse(fmt::format("is also on line {}. Remove one.", first.line));
            continue;
        }
        diagnostics.warn("keys are unknown, and are ignored", member.origin_,
                         fmt::format("{} is an unknown key, and is ignored. {}", member.name_,
                                     suggestion(member.name_, {known.begin(), known.end()})));
    }
}

const std::string& Field::text() const {
    if (!is_scalar()) refuse(*this ? "must be one value, not a list or a group" : "has no value. Fill it in.");
    return value_.text();
}

int Field::number(int min, int max) const {
    std::string digits = lower_case(text());
    std::erase(digits, '_');
    const bool is_hex = digits.starts_with("0x");
    const char* first = digits.data() + (is_hex ? 2 : static_cast<int>(digits.starts_with('+')));
    const char* last = digits.data() + digits.size();
    std::int64_t result = 0;
    const auto [end, problem] = std::from_chars(first, last, result, is_hex ? 16 : 10);
    if (problem != std::errc() || end != last || result < min || result > max)
        refuse(fmt::format("must be a whole number from {} to {}, not '{}'", min, max, text()));
    return static_cast<int>(result);
}

bool Field::flag() const {
    const std::string word = lower_case(text());
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word != "false" && word != "no" && word != "0") refuse(fmt::format("must be true or false, not '{}'", text()));
    return false;
}

std::size_t Field::find_word(const std::string& written, WordList words, std::string_view prefix) const {
    std::string word = lower_case(written);
    if (word.starts_with(lower_case(prefix))) word.erase(0, prefix.size());
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        fail(origin_, fmt::format("'{}' is unknown{}. {}", written, written == name_ ? " here" : " as " + name_,
                                  suggestion(word, {words.begin(), words.end()})));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::size_t Field::word(WordList words, std::string_view prefix) const { return find_word(text(), words, prefix); }

std::size_t Field::name_as_word(WordList words, std::string_view prefix) const {
    return find_word(name_, words, prefix);
}

void Field::read(int& result, int min, int max) const {
    if (*this) result = number(min, max);
}

void Field::read(std::string& result) const {
    if (*this) result = text();
}

Value split_line(std::string_view line, char separator) {
    Value::List parts;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(separator, start), line.size());
        const std::string_view part = trimmed(line.substr(start, end - start));
        parts.push_back(part.empty() ? Value() : Value(part));
        start = end + 1;
    }
    return parts;
}

void each_line(std::string_view text, const Origin& origin,
               const std::function<void(std::string_view, const Origin&)>& visit) {
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        if (const std::string_view code = trimmed(line.substr(0, line.find("//"))); !code.empty())
            visit(code, origin.at(number));
    }
}

} // namespace npcsim::importing
