#pragma once

// Reads any of Tiled's files into one tree, and reads values from that tree. XML has every attribute as text, and both
// XML and JSON leave out default values. The functions here throw InputError.

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Parses a map, a tileset, a template or a project into the tree that its JSON form has.
Value parse_tiled_file(std::string bytes, const Origin& origin);

std::string tiled_text(const Value& value);
/// Returns 0 if `holder` has no such member.
double tiled_number(const Value& holder, std::string_view name);
bool tiled_flag(const Value& value);
const Value::List& tiled_list(const Value& value);

/// The class of an object or a tile, which most versions of Tiled store as its type.
std::string tiled_class(const Value& holder);

/// Turns Tiled's list of properties into names and values. A link to an object becomes a table { object = ID }, and a
/// member of a custom class becomes a property `OUTER.INNER`.
Value::Object tiled_properties(const Value& listed);
/// Adds the inherited properties that `own` does not override.
void inherit_properties(Value::Object& own, const Value::Object& inherited);

} // namespace npcsim
