#pragma once

namespace npcsim {

/// Rises only when a wrong rule is corrected, which is the one thing that may change a hash.
inline constexpr int rules_revision = 1;

} // namespace npcsim
