#include "script/arena.hpp"

#include <algorithm>
#include <cstring>

namespace npcsim {
namespace {

constexpr std::size_t aligned(std::size_t size) { return (size + 15) / 16 * 16; }

} // namespace

// The memory is left uninitialised, so that only the pages in use cost anything.
Arena::Arena() : bytes_(static_cast<std::byte*>(::operator new(capacity))) {}

void* Arena::resize(void* block, std::size_t old_size, std::size_t new_size) {
    auto* const old_bytes = static_cast<std::byte*>(block);
    const bool is_last = block != nullptr && old_bytes + aligned(old_size) == bytes_.get() + used_;
    if (!is_last && block != nullptr && new_size <= old_size) return block;
    const std::size_t start = is_last ? used_ - aligned(old_size) : used_;
    if (aligned(new_size) > capacity - start) return nullptr;
    used_ = start + aligned(new_size);
    if (!is_last && block != nullptr) std::memcpy(bytes_.get() + start, block, old_size);
    return bytes_.get() + start;
}

Arena::Image Arena::save() const { return {bytes_.get(), bytes_.get() + used_}; }

void Arena::restore(const Image& image) {
    std::copy(image.begin(), image.end(), bytes_.get());
    used_ = image.size();
}

} // namespace npcsim
