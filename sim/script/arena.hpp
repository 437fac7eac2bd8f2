#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace npcsim {

/// All the memory of one Lua state. Blocks are not freed one by one: after each call the whole arena is restored from a
/// saved copy. That is why a script can remember nothing, and why a call may be abandoned at any point.
class Arena {
public:
    static constexpr std::size_t capacity = std::size_t{8} << 20;

    Arena();

    /// Like `realloc`. Returns null if there is no room. `block` may be null.
    void* resize(void* block, std::size_t old_size, std::size_t new_size);

    void save();
    void restore();

private:
    struct Free {
        void operator()(std::byte* bytes) const { ::operator delete(bytes); }
    };

    std::unique_ptr<std::byte, Free> bytes_;
    std::size_t used_ = 0;
    std::vector<std::byte> saved_;
};

} // namespace npcsim
