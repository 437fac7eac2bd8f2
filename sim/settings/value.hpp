#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace npcsim {

/// A template, so that `Value` can hold a list of these before it is complete itself.
template <class Held> struct Named {
    std::string name;
    Held value;
    bool operator==(const Named&) const = default;
};

/// A tree as TOML and JSON have them. Everything above the engine reads and reports in these, which keeps
/// each of those libraries within one file.
class Value {
public:
    using List = std::vector<Value>;
    using Member = Named<Value>;
    using Object = std::vector<Member>; // in the order written

    // NOLINTBEGIN(*-explicit-*): a tree is written as its leaves
    Value() = default;
    Value(bool flag) : data_(flag) {}
    template <std::integral T> Value(T number) : data_(static_cast<std::int64_t>(number)) {}
    Value(double number) : data_(number) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(List list);
    Value(Object object);
    // NOLINTEND(*-explicit-*)

    template <class T> [[nodiscard]] bool is() const { return std::holds_alternative<T>(data_); }
    [[nodiscard]] bool is_null() const { return is<std::monostate>(); }
    [[nodiscard]] bool is_number() const { return is<std::int64_t>() || is<double>(); }

    // These throw InputError for another type.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const List& list() const;
    [[nodiscard]] const Object& object() const;

    /// A member of an object; null if there is none, or this is no object.
    [[nodiscard]] const Value& operator[](std::string_view name) const;
    /// Appends a member. Null becomes an object.
    Value& add(std::string name, Value value);

    /// Replaces a member, or else appends it.
    void set(std::string name, Value value);

    /// As it would be written in TOML.
    [[nodiscard]] std::string to_toml() const;

    bool operator==(const Value& other) const;

    /// Where a file had it, if known. It takes no part in comparisons.
    std::uint32_t line = 0;

private:
    template <class T> [[nodiscard]] const T& as(const char* wanted) const;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object> data_;
};

/// A key's part as TOML wants it: bare if it can be, otherwise in quotes.
std::string toml_key(std::string_view name);

} // namespace npcsim
