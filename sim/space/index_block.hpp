#pragma once

#include "core/ids.hpp"
#include "core/small_vector.hpp"
#include "space/cell_group.hpp"

#include <bit>

namespace npcsim {

/// The actors in one square of a `SpatialIndex`, in no order. Their cells are stored side by side for `nearer_than`.
class IndexBlock {
public:
    struct Entry {
        Cell cell;
        ActorId id = ActorId::none;
        ActorHandle handle = 0;
    };

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Entry operator[](std::uint32_t position) const { return groups_[position / lanes][position % lanes]; }

    void clear() { size_ = 0; }

    void push_back(const Entry& entry) {
        if (size_ == groups_.size() * lanes) groups_.push_back({});
        set(size_++, entry);
    }

    /// Moves the last entry into the gap, and returns that entry's handle.
    ActorHandle erase(std::uint32_t position) {
        const Entry last = (*this)[--size_];
        set(position, last);
        return last.handle;
    }

    void move(std::uint32_t position, Cell cell) { groups_.begin()[position / lanes].cells[position % lanes] = cell; }

    /// Calls `visit(entry)` for each entry whose squared distance from `centre` is below `limit`.
    [[gnu::always_inline]] void each_nearer_than(Cell centre, int limit, auto&& visit) const {
        const Group* group = groups_.begin();
        for (int left = static_cast<int>(size_); left > 0; left -= lanes, ++group) {
            const std::uint32_t used = (1U << std::min(left, lanes)) - 1;
            for (auto found = nearer_than(group->cells, centre, limit) & used; found != 0; found &= found - 1)
                visit((*group)[std::countr_zero(found)]);
        }
    }

    [[gnu::always_inline]] [[nodiscard]] bool any_nearer_than(Cell centre, int limit) const {
        const Group* group = groups_.begin();
        for (int left = static_cast<int>(size_); left > 0; left -= lanes, ++group) {
            if ((nearer_than(group->cells, centre, limit) & ((1U << std::min(left, lanes)) - 1)) != 0) return true;
        }
        return false;
    }

    [[gnu::always_inline]] void prefetch(std::uint32_t position) const {
        __builtin_prefetch(groups_.begin() + position / lanes);
    }

private:
    static constexpr int lanes = std::tuple_size_v<CellGroup>;

    struct Group {
        CellGroup cells{};
        std::array<ActorHandle, lanes> handles{};
        std::array<ActorId, lanes> ids{};

        Entry operator[](std::size_t lane) const { return {cells[lane], ids[lane], handles[lane]}; }
    };

    void set(std::uint32_t position, const Entry& entry) {
        Group& group = groups_.begin()[position / lanes];
        group.cells[position % lanes] = entry.cell;
        group.handles[position % lanes] = entry.handle;
        group.ids[position % lanes] = entry.id;
    }

    SmallVector<Group> groups_;
    std::uint32_t size_ = 0;
};

} // namespace npcsim
