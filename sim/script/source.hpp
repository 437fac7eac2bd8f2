#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// What is wrong with a script, and where. `line` is 0 if no line is to blame.
struct ScriptFault {
    int line = 0;
    std::string problem;
};

/// The global that a prepared script uses in place of the `#` operator.
inline constexpr const char* length_operand = "__length";
/// The global that a prepared script puts between the operands of each `..`.
inline constexpr const char* join_operand = "__join";

/// Lua source without the three operators whose results differ between machines. `^` calls the C library, and is
/// refused.
/// `#` of a table with holes depends on the seed of Lua's hashing, so it is replaced by a deterministic search. `..`
/// would show the sign of a NaN, which depends on the processor, so it goes through a function.
struct PreparedSource {
    /// Throws ScriptFault.
    explicit PreparedSource(std::string_view source);

    std::string text; // every line keeps its number
    std::vector<std::string> literals;
};

} // namespace npcsim
