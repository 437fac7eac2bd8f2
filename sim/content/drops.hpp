#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"

#include <vector>

namespace npcsim {

inline constexpr std::int32_t certain_drop = 10'000;

struct DropGroup;

struct DropEntry {
    std::string item;
    std::int32_t chance_per_10000 = certain_drop;
    std::int32_t count = 1;
    std::int32_t rebirth = 0;
    std::string attributes;

    const DropGroup* attribute_group = nullptr;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("item", self.item, "The item's name.");
        key("chance_per_10000", self.chance_per_10000, "The entry's share of the group's one roll.",
            Range{0, certain_drop});
        key("count", self.count, "How many drop together.", at_least(1));
        key("rebirth", self.rebirth, "The item drops only for a killer with at least this rebirth.");
        key("attributes", self.attributes,
            "Another group, which is rolled when this item drops. Its entry becomes the item's attribute.");
    }
};

/// A drop group is rolled once at a death, and at most one of its entries drops.
struct DropGroup : Definition {
    std::vector<DropEntry> items; // sorted by name, so that their order in the file never matters

    Name name = Name::none;

    static void keys(auto& self, auto&& key) { key("items", self.items, "The entries, of which at most one drops."); }
};

} // namespace npcsim
