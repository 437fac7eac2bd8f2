#pragma once

#include <string>
#include <utility>
#include <vector>

namespace npcsim::testing {

/// The name and the bytes of each member.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

/// A zip archive that stores its members uncompressed.
std::string zip_of(const ZipMembers& members);

} // namespace npcsim::testing
