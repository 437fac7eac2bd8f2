#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// What is wrong with a script, and where. The line is 0 if none is to blame.
struct ScriptFault {
    int line = 0;
    std::string problem;
};

/// The global through which a prepared script takes lengths.
inline constexpr const char* length_operand = "__length";

/// Lua text, less the two operators that are not the same everywhere. `^` calls the C library, and is refused.
/// `#` of a table with holes depends on the seed of Lua's hashing, and becomes a call to a search that does not.
struct PreparedSource {
    /// Throws ScriptFault.
    explicit PreparedSource(std::string_view source);

    std::string text; // with every line where it was
    std::vector<std::string> literals;
};

} // namespace npcsim
