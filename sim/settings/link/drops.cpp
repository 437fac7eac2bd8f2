#include "settings/link/builder.hpp"

#include <fmt/format.h>

namespace npcsim {

void link_drops(const Builder& builder) {
    std::vector<DropGroup>& groups = builder.content.drop_groups;
    for (DropGroup& group : groups) {
        const Origin& origin = builder.origin(group, "items");
        group.name = name_of(group.row);
        std::int64_t total = 0;
        for (DropEntry& entry : group.items) {
            if (entry.item.empty()) builder.error(group, "items", "has an entry without an item. Name it.");
            if (!entry.attributes.empty())
                entry.attribute_group = builder.look_up(groups, "drop", entry.attributes, group, "items");
            entry.name = builder.register_name(entry.item, origin);
            total += entry.chance_per_10000;
        }
        if (total <= certain_drop) continue;
        builder.diagnostics.warn("drop groups have chances over 10000", origin,
                                 fmt::format("the chances of {} add up to {}, so the items last by name lose the "
                                             "excess. Lower them to 10000 in all, or split the group.",
                                             group.key, total));
    }
}

} // namespace npcsim
