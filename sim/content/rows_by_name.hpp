#pragma once

#include "core/ids.hpp"

#include <bit>
#include <vector>

namespace npcsim {

/// Finds a table's rows by name in constant time. A name is a hash already, so its low bits choose its slot. The
/// simulation has no standard hash map, because nothing may come to depend on the order of one.
template <class Row> class RowsByName {
public:
    /// Empties the index, and makes room for this many rows.
    void reset(std::size_t count) { slots_.assign(std::bit_ceil(2 * count + 1), {}); }

    /// The row must stay where it is.
    void add(Name name, const Row& row) {
        if (Slot& slot = slots_[slot_of(name)]; slot.row == nullptr) slot = {name, &row};
    }

    /// Null if no row has this name.
    [[nodiscard]] const Row* find(Name name) const { return slots_[slot_of(name)].row; }

private:
    struct Slot {
        Name name = Name::none;
        const Row* row = nullptr;
    };

    /// The slot that holds the name, or else a free one. At least half of the slots are free.
    [[nodiscard]] std::size_t slot_of(Name name) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = static_cast<std::size_t>(name) & mask;
        while (slots_[index].row != nullptr && slots_[index].name != name) index = (index + 1) & mask;
        return index;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(1);
};

} // namespace npcsim
