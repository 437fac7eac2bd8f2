#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

#include <optional>

namespace npcsim {

/// Reads the options in a setting such as `{ file = "npcs.csv", ignore = ["icon"] }`. An option of the wrong type
/// throws InputError with the message "NAME must `rule`".
class FileOptions {
public:
    FileOptions(const Value& options, const Origin& origin) : options_(options), origin_(origin) {}

    /// `path` is the setting's name, for the message.
    void allow_only(const std::string& path, const std::vector<std::string>& known) const;

    [[nodiscard]] bool flag(std::string_view name, bool fallback) const;
    [[nodiscard]] std::optional<std::uint32_t> row_number(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name, std::string_view rule) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view name, std::string_view rule) const;
    [[nodiscard]] std::map<std::string, std::string> text_map(std::string_view name, std::string_view rule) const;
    /// The option `blank`, whose values may be written as text or as numbers.
    [[nodiscard]] std::vector<std::string> blanks() const;

private:
    [[noreturn]] void refuse(std::string_view name, std::string_view rule) const;

    const Value& options_;
    const Origin& origin_;
};

/// Whether a value is one of those that mean "not set". Case is ignored, and numbers are compared as numbers.
bool is_blank_value(std::string_view text, const std::vector<std::string>& blanks);

} // namespace npcsim
