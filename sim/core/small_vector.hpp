#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace npcsim {

/// How many elements fit in the bytes of the heap pointer, and so need no extra space.
template <class T> inline constexpr std::uint32_t free_room = std::size_t{8} / sizeof(T);

/// A vector of trivially copyable values that stores up to `Local` of them inline. It takes 16 bytes plus any further
/// inline storage, where Boost's takes 24 before its first element, and every fighting actor has eight such vectors.
template <class T, std::uint32_t Local = free_room<T>> class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    SmallVector() = default;
    SmallVector(const SmallVector& other) { assign(other); }
    SmallVector(SmallVector&& other) noexcept { swap(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this != &other) assign(other);
        return *this;
    }
    SmallVector& operator=(SmallVector&& other) noexcept {
        swap(other);
        return *this;
    }
    ~SmallVector() { release(); }

    [[nodiscard]] T* begin() { return is_local() ? reinterpret_cast<T*>(room_.local.data()) : room_.heap; }
    [[nodiscard]] const T* begin() const { return const_cast<SmallVector&>(*this).begin(); }
    [[nodiscard]] T* end() { return begin() + size_; }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return begin()[index]; }
    [[nodiscard]] const T& front() const { return *begin(); }
    [[nodiscard]] const T& back() const { return end()[-1]; }

    void clear() { size_ = 0; }
    void pop_back() { --size_; }
    void push_back(T value) { insert(size_, value); }

    T& insert(std::size_t index, T value) {
        if (size_ == capacity_) reserve(std::max<std::size_t>(std::size_t{2} * size_, 1));
        T* const place = begin() + index;
        if (index != size_) std::copy_backward(place, end(), end() + 1);
        ++size_;
        return *place = value;
    }

    /// To append many values at once, write them from the returned pointer on, and then call `set_end`.
    T* end_with_room_for(std::size_t more) {
        if (size_ + more > capacity_) reserve(2 * (size_ + more));
        return end();
    }
    void set_end(const T* new_end) { size_ = static_cast<std::uint32_t>(new_end - begin()); }

    void erase_if(auto&& unwanted) { set_end(std::remove_if(begin(), end(), unwanted)); }

    void erase(T* place) {
        std::copy(place + 1, end(), place);
        --size_;
    }

    void assign(std::span<const T> values) {
        size_ = 0;
        if (values.empty()) return;
        if (values.size() > capacity_) reserve(std::bit_ceil(values.size()));
        std::copy(values.begin(), values.end(), begin());
        size_ = static_cast<std::uint32_t>(values.size());
    }

private:
    union Room {
        T* heap = nullptr;
        alignas(T) std::array<std::byte, std::max<std::size_t>(Local * sizeof(T), 1)> local;
    };

    [[nodiscard]] bool is_local() const { return Local > 0 && capacity_ == Local; }

    [[gnu::noinline]] void reserve(std::size_t capacity) {
        if (capacity > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
        T* const larger = std::allocator<T>().allocate(capacity);
        std::uninitialized_copy(begin(), end(), larger);
        release();
        room_.heap = larger;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    void release() {
        if (capacity_ > Local) std::allocator<T>().deallocate(room_.heap, capacity_);
    }

    void swap(SmallVector& other) {
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(room_, other.room_);
    }

    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = Local;
    Room room_;
};

} // namespace npcsim
