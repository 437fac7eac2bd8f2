#pragma once

// Where script variables are stored.
//
// State keys a variable by the 32-bit hash of its name, and two names can hash alike. A name that the scenario spells
// out owns its key, because `Content::names` holds the text. Any other name, such as one that a script puts together,
// is stored with a second hash as its `name_check`, and moves to a further key if its first key is taken.

#include "content/content.hpp"

#include <functional>
#include <optional>

namespace npcsim {

struct VariablePlace {
    Name key = Name::none;
    std::int64_t name_check = 0; // to store with the value
};

/// Returns the `name_check` of the variable that is stored under a key, or nothing if the key is free.
using StoredCheck = std::function<std::optional<std::int64_t>(Name key)>;

/// The place where a variable is stored, or else a free place for it. Empty if all of its keys are taken.
std::optional<VariablePlace> place_of_variable(const Content& content, std::string_view name,
                                               const StoredCheck& stored_check);

} // namespace npcsim
