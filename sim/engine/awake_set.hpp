#pragma once

#include "core/ids.hpp"

#include <bit>
#include <utility>
#include <vector>

namespace npcsim {

/// The actors that are to be visited. It has a bit for each handle, which keeps the handles sorted.
class AwakeSet {
public:
    [[nodiscard]] bool empty() const { return !has_any_; }
    [[nodiscard]] bool has(ActorHandle handle) const { return (words_[handle / 64] >> handle % 64 & 1) != 0; }
    void resize(std::size_t handles) { words_.resize((handles + 63) / 64); }
    void clear() {
        words_.clear();
        has_any_ = false;
    }

    void add(ActorHandle handle) { add_if(true, handle); }
    /// Adds without a branch, for conditions that are hard to predict.
    void add_if(bool condition, ActorHandle handle) {
        words_[handle / 64] |= static_cast<std::uint64_t>(condition) << handle % 64;
        has_any_ |= condition;
    }

    /// Empties a set of the same size into this one.
    void take_all_of(AwakeSet& other) {
        for (std::size_t word = 0; word < words_.size(); ++word) words_[word] |= std::exchange(other.words_[word], 0);
        has_any_ |= std::exchange(other.has_any_, false);
    }

    /// Empties the set into `handles`, which must have room for all handles. Returns the end of what it wrote.
    ActorHandle* move_to(ActorHandle* handles) {
        if (!std::exchange(has_any_, false)) return handles;
        ActorHandle first = 0;
        for (std::uint64_t& word : words_) {
            for (std::uint64_t bits = std::exchange(word, 0); bits != 0; bits &= bits - 1)
                *handles++ = first + static_cast<ActorHandle>(std::countr_zero(bits));
            first += 64;
        }
        return handles;
    }

private:
    std::vector<std::uint64_t> words_;
    bool has_any_ = false;
};

} // namespace npcsim
