#pragma once

#include "formats/io/files.hpp"
#include "ops/context.hpp"

namespace npcsim::ops {

/// Writes a commented starter project. Throws InputError, and writes nothing, if one of its files exists.
void init(const Path& folder, const Context& context);

} // namespace npcsim::ops
