#pragma once

#include "core/arithmetic.hpp"

#include <vector>

namespace npcsim {

/// A binary heap that gives the lowest candidate first. A pop leaves a gap at the top for the next push to fill. In a
/// path search that push is usually among the lowest, so both cost far less than with `std::pop_heap`.
class Frontier {
public:
    using Candidate = UnsignedWide;

    [[nodiscard]] bool empty() const { return size_ == (has_gap_ ? 1U : 0U); }
    void clear() {
        size_ = 0;
        has_gap_ = false;
    }

    void push(Candidate candidate) {
        if (has_gap_) return fill_gap(candidate);
        if (size_ + 2 >= heap_.size()) heap_.resize(2 * size_ + 64);
        std::size_t place = ++size_;
        for (; place > 1 && candidate < heap_[place / 2]; place /= 2) heap_[place] = heap_[place / 2];
        heap_[place] = candidate;
    }

    Candidate pop() {
        if (has_gap_) fill_gap(heap_[size_--]);
        has_gap_ = true;
        return heap_[1];
    }

private:
    void fill_gap(Candidate candidate) {
        has_gap_ = false;
        Candidate* const heap = heap_.data();
        // The last parent may have one child. This spares the loop a test for that.
        heap[size_ + 1] = ~Candidate{0};
        std::size_t place = 1;
        for (std::size_t child = 2; child <= size_; child = 2 * place) {
            child += static_cast<std::size_t>(heap[child + 1] < heap[child]);
            if (candidate < heap[child]) break;
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = candidate;
    }

    std::vector<Candidate> heap_; // from index 1 to `size_`
    std::size_t size_ = 0;
    bool has_gap_ = false;
};

} // namespace npcsim
