#pragma once

#include "settings/schema/settings.hpp"

namespace npcsim {

/// Warns of rows, tags and items whose names differ only in case or in a final full stop. Each such name is a thing of
/// its own, which is seldom what a designer means.
void warn_of_similar_names(const Settings& settings, Diagnostics& diagnostics);

} // namespace npcsim
