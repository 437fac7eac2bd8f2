#pragma once

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"
#include "space/cell.hpp"

#include <vector>

namespace npcsim {

struct Item {
    static constexpr RecordKind record_kind = RecordKind::item;

    ActorId dropper = ActorId::none; // with `number`, the address of the state record
    std::uint32_t number = 0;

    Name name = Name::none;
    std::int32_t count = 0; // 0 once the item is gone
    Cell cell;
    ActorId owner = ActorId::none;
    Tick dropped;
    Name attribute = Name::none;

    static void fields(auto& self, auto&& field) {
        field(0, "item", self.name);
        field(1, "count", self.count);
        field(2, "x", self.cell.x);
        field(3, "y", self.cell.y);
        field(4, "owner", self.owner);
        field(5, "dropped", self.dropped);
        field(6, "attribute", self.attribute);
    }
};

/// The items on the ground in a scene, oldest first. All items last equally long, so they expire from the front.
class Items {
public:
    /// An item's index, which stays valid while the item is on the ground.
    using Place = std::uint64_t;

    [[nodiscard]] bool empty() const { return oldest_ == end(); }
    [[nodiscard]] Place oldest() const { return oldest_; }
    [[nodiscard]] Place end() const { return discarded_ + items_.size(); }
    [[nodiscard]] const Item& operator[](Place place) const { return items_[place - discarded_]; }

    void clear() {
        items_.clear();
        discarded_ = oldest_ = 0;
    }

    Place add(const Item& item) {
        items_.push_back(item);
        return end() - 1;
    }

    void remove(Place place) {
        items_[place - discarded_] = {};
        while (!empty() && (*this)[oldest_].count == 0) ++oldest_;
        if (const std::uint64_t gone = oldest_ - discarded_; gone * 2 > items_.size()) {
            items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(gone));
            discarded_ = oldest_;
        }
    }

    /// Calls `visit(place, item)`, oldest first.
    void each(auto&& visit) const {
        for (Place place = oldest_; place != end(); ++place) {
            if ((*this)[place].count != 0) visit(place, (*this)[place]);
        }
    }

private:
    std::vector<Item> items_;
    Place discarded_ = 0;
    Place oldest_ = 0;
};

struct Pickup {
    ActorHandle handle = no_actor;
    Items::Place item = 0;
};

} // namespace npcsim
