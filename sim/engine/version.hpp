#pragma once

namespace npcsim {

/// The revision of the rules. It rises only when a wrong rule is corrected, which is the only thing that may change a
/// hash.
inline constexpr int rules_revision = 2;

} // namespace npcsim
