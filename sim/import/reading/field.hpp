#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim::importing {

using WordList = std::span<const std::string_view>;

/// One value of a server's file, with its name and place for messages. Every scalar is held as text. A function throws
/// InputError if the value is not what it asks for, and a `read` leaves its result alone if the value is absent.
class Field {
public:
    static constexpr int largest = 2'000'000'000;

    /// `value` must outlive the field.
    Field(const Value& value, std::string name, const Origin& origin)
        : value_(value), name_(std::move(name)), origin_(origin.at(value.line)) {}

    explicit operator bool() const { return !value_.is_null(); }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] bool is_scalar() const { return value_.is<std::string>(); }
    [[nodiscard]] bool is_list() const { return value_.is<Value::List>(); }

    /// The first member of a group that has this name.
    Field operator[](std::string_view member) const;
    [[nodiscard]] Field required(std::string_view member) const;
    /// The members of a group in their order, in which a name may repeat.
    [[nodiscard]] std::vector<Field> members() const;
    [[nodiscard]] std::vector<Field> items() const;
    /// Warns of each member whose name is not in `known`, since a misspelt key would silently keep its default.
    /// A known key must not repeat.
    void check_keys(WordList known, Diagnostics& diagnostics) const;

    [[nodiscard]] const std::string& text() const;
    /// Takes decimal digits, with underscores between them, or hexadecimal ones after 0x.
    [[nodiscard]] int number(int min = 0, int max = largest) const;
    [[nodiscard]] bool flag() const;
    /// The index of the value in `words`. The value may have `prefix` in front, and its case does not matter.
    [[nodiscard]] std::size_t word(WordList words, std::string_view prefix = "") const;
    /// As `word`, for the field's name.
    [[nodiscard]] std::size_t name_as_word(WordList words, std::string_view prefix = "") const;

    void read(int& result, int min = 0, int max = largest) const;
    void read(std::string& result) const;

    [[noreturn]] void refuse(std::string_view problem) const;

private:
    [[nodiscard]] std::size_t find_word(const std::string& written, WordList words, std::string_view prefix) const;

    const Value& value_;
    std::string name_;
    Origin origin_;
};

/// The parts of a line between its separators, as a list of trimmed scalars. An empty part is absent.
Value split_line(std::string_view line, char separator);

/// Calls `visit` with each line of a text that is not blank once its `//` comment is removed.
void each_line(std::string_view text, const Origin& origin,
               const std::function<void(std::string_view, const Origin&)>& visit);

} // namespace npcsim::importing
