#pragma once

#include "settings/diagnostics.hpp"
#include "settings/schema/schema.hpp"

#include <optional>

namespace npcsim {

/// Checks a value against its key, and gives it the one form that equal settings share. Text is read as
/// the key's type, so a CSV cell and a TOML value come out alike. `path` names the key in errors.
std::optional<Value> coerce(const Key& key, const Value& value, const std::string& path, const Origin& origin,
                            Diagnostics& diagnostics);

/// A value in the form that `coerce` gave it, as a file would have it.
Value as_written(const Key& key, const Value& value);

/// The error for a name that is none of `known`. `path` says where it stood.
std::string unknown_key_message(const std::string& path, const std::string& name,
                                const std::vector<std::string>& known);

} // namespace npcsim
