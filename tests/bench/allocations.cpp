// Counts the benchmark's own allocations, and so those of the simulation that it links.

#include "bench.hpp"

#include <cstdlib>
#include <new>

namespace {
std::size_t allocation_count = 0;

[[gnu::noinline]] void* counted_block(std::size_t size, std::size_t alignment) {
    ++allocation_count;
    void* block = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}
} // namespace

void* operator new(std::size_t size) { return counted_block(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted_block(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t, std::align_val_t) noexcept { std::free(block); }

std::size_t npcsim::bench::allocations() { return allocation_count; }
