#pragma once

// Reads the arguments of a Python call. npcsim/_options.py has turned each into the text that the command line would
// get, under the name of its flag, so a bad value gets the command line's message.

#include "formats/loader.hpp"

namespace npcsim::python {

/// An option that was not given reads as empty. Every method throws InputError for a bad value.
class Options {
public:
    explicit Options(Value tree) : tree_(std::move(tree)) {}

    [[nodiscard]] bool has(std::string_view name) const { return !tree_[name].is_null(); }
    [[nodiscard]] bool flag(std::string_view name) const { return has(name) && tree_[name].flag(); }
    [[nodiscard]] std::string text(std::string_view name, const std::string& otherwise = "") const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    /// An option that may be given without its value, which is then empty.
    [[nodiscard]] std::optional<Path> optional_path(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view name, std::int64_t min, std::int64_t max) const;
    [[nodiscard]] std::vector<std::int64_t> numbers(std::string_view name, std::int64_t min, std::int64_t max) const;
    [[nodiscard]] std::string choice(std::string_view name, const std::vector<std::string_view>& choices) const;
    /// A number of ticks, or a time such as "90s" as the number of whole ticks in it.
    [[nodiscard]] std::optional<std::uint32_t> ticks(std::string_view name, const Content& content) const;

    /// The world that the options name, with their tunings and overrides.
    [[nodiscard]] Inputs inputs() const;

private:
    Value tree_;
};

} // namespace npcsim::python
