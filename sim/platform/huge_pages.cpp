#include "core/huge_pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace npcsim {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    // The call is only advice, so a refusal does not matter.
    if (std::align(huge_page, huge_page, start, bytes) != nullptr)
        madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
}

} // namespace npcsim
