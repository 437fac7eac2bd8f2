#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace npcsim {

/// A member of an object. It is a template so that `Value` can hold a list of members while it is still incomplete.
template <class Held> struct Named {
    std::string name;
    Held value;
    bool operator==(const Named&) const = default;
};

/// A tree of values as TOML and JSON have them. All code above the engine reads and reports through this class, which
/// keeps the TOML and JSON libraries within one source file each.
class Value {
public:
    using List = std::vector<Value>;
    using Member = Named<Value>;
    using Object = std::vector<Member>; // in the order written

    // NOLINTBEGIN(*-explicit-*): implicit conversions let a tree be written as a literal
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

    // These accessors throw InputError if the value has another type.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const List& list() const;
    [[nodiscard]] const Object& object() const;

    /// Returns a member of an object. Returns a null value if there is no such member, or if this is not an object.
    [[nodiscard]] const Value& operator[](std::string_view name) const;
    /// Appends a member. A null value first becomes an empty object.
    Value& add(std::string name, Value value);

    /// Replaces a member, or else appends it.
    void set(std::string name, Value value);

    /// Formats the value as TOML.
    [[nodiscard]] std::string to_toml() const;

    bool operator==(const Value& other) const;

    /// The line on which a file had this value, or 0 if unknown. Comparisons ignore it.
    std::uint32_t line = 0;

private:
    template <class T> [[nodiscard]] const T& as(const char* wanted) const;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object> data_;
};

/// Formats one part of a dotted key for TOML: bare if that is allowed, and otherwise in quotes.
std::string toml_key(std::string_view name);

} // namespace npcsim
