#include "ai/targets.hpp"

namespace npcsim {

Slot most_hated(const Turn& turn) {
    const auto outranks = [&](const HateEntry& a, const HateEntry& b) {
        if (a.hate != b.hate) return a.hate > b.hate;
        return a.key == turn.self.target || (b.key != turn.self.target && a.order < b.order);
    };
    const HateEntry* best = nullptr;
    for (const HateEntry& entry : turn.lists().hate) {
        if (best != nullptr && !outranks(entry, *best)) continue;
        if (is_fightable(turn.scene, turn.self, turn.scene.actor(entry.slot))) best = &entry;
    }
    return best != nullptr ? best->slot : no_slot;
}

} // namespace npcsim
