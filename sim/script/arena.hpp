#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace npcsim {

/// The memory in which Lua states run, one at a time. Blocks are not freed one by one: before each call the arena is
/// restored from the state's saved image. That is why a script can remember nothing, and why a call may be abandoned at
/// any point. An image holds pointers into the arena, so it only works in the arena that it came from.
class Arena {
public:
    static constexpr std::size_t capacity = std::size_t{8} << 20;

    Arena();

    /// Like `realloc`. Returns null if there is no room. `block` may be null.
    void* resize(void* block, std::size_t old_size, std::size_t new_size);

    using Image = std::vector<std::byte>;
    [[nodiscard]] Image save() const;
    void restore(const Image& image);

private:
    struct Free {
        void operator()(std::byte* bytes) const { ::operator delete(bytes); }
    };

    std::unique_ptr<std::byte, Free> bytes_;
    std::size_t used_ = 0;
};

} // namespace npcsim
