#pragma once

#include <string>
#include <utility>
#include <vector>

namespace npcsim::testing {

/// Each is a name and its bytes.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

/// A zip archive that stores its members as they are.
std::string zip_of(const ZipMembers& members);

} // namespace npcsim::testing
