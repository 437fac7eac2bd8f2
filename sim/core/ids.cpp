#include "core/ids.hpp"

#include "core/digest.hpp"

namespace npcsim {

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

Name name_of(std::string_view text) {
    const auto low = static_cast<std::uint32_t>(hash_text(text));
    return Name{low == 0 ? 1 : low};
}

} // namespace npcsim
