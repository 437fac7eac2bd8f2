#pragma once

// Changes to an earlier value: relative ones such as "*1.1", and those to some entries of a list or cells of a lookup.

#include "settings/schema/schema.hpp"

#include <optional>

namespace npcsim {

/// Whether a text changes the earlier value of a key. "*2" always does, but "+2" and "-2" only if `sign_is_relative`.
/// A key that takes formulas can also be changed by one, as in "*level". "-level" is such a change only if
/// `minus_is_relative`.
bool is_relative_change(const Key& key, const Value& value, bool sign_is_relative, bool minus_is_relative = false);

/// Applies a relative change to a number, or to a formula's result. `old` is in its canonical form, and the result is
/// as a file would have it.
Value changed_by(const Key& key, const Value& old, std::string_view change);

/// Whether a value only changes a part of the earlier one: some cells of a lookup, or as in `priority.2.if = "..."`,
/// some keys of a list's entries, which count from 1.
bool is_partial_change(const Key& key, const Value& value);

/// Applies a partial change. Throws InputError with the end of a sentence about the key.
Value patched(const Key& key, const Value& old, const Value& change, bool sign_is_relative);

} // namespace npcsim
