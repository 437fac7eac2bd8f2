#pragma once

#include "settings/diagnostics.hpp"
#include "settings/schema/schema.hpp"

#include <optional>

namespace npcsim {

/// Checks a value against its key, and converts it to the canonical form, in which equal settings compare equal. Text
/// is parsed as the key's type, so a CSV cell and a TOML value come out alike. `path` names the key in an error, and
/// `advice` ends the error.
std::optional<Value> coerce(const Key& key, const Value& value, const std::string& path, const Origin& origin,
                            Diagnostics& diagnostics, std::string_view advice = "");

/// Converts a value from its canonical form back to the form that a file would have.
Value as_written(const Key& key, const Value& value);

/// Returns the error for a name that is not in `known`. `path` is the whole dotted key.
std::string unknown_key_message(const std::string& path, const std::string& name,
                                const std::vector<std::string>& known);

/// Like `as_written` for a list of entries, but leaves out each member that is at its default.
Value without_defaults(const Key& key, const Value& list);

/// Whether one item of a list has a comma or a semicolon, with which its writer probably meant to separate items.
bool looks_like_list(std::string_view item);

} // namespace npcsim
