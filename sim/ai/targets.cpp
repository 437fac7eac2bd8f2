#include "ai/targets.hpp"

namespace npcsim {
namespace {

/// The fightable enemy with the highest `score`.
ActorHandle best_by(const Turn& turn, auto&& score) {
    const auto outranks = [&](const HateEntry& a, const HateEntry& b) {
        if (score(a) != score(b)) return score(a) > score(b);
        return a.key == turn.self.target || (b.key != turn.self.target && a.order < b.order);
    };
    const HateEntry* best = nullptr;
    for (const HateEntry& entry : turn.combat_lists().hate) {
        if (best != nullptr && !outranks(entry, *best)) continue;
        if (is_fightable(turn.scene, turn.self, turn.scene.actor(entry.handle))) best = &entry;
    }
    return best != nullptr ? best->handle : no_actor;
}

} // namespace

[[gnu::noinline]] ActorHandle choose_target(Turn& turn) {
    const auto actor = [&](const HateEntry& entry) -> const Actor& { return turn.scene.actor(entry.handle); };
    if (is_taunted(turn)) {
        const HateEntry* taunter = turn.combat_lists().hate.find(turn.optional_state().tactics.taunter);
        if (taunter != nullptr && is_fightable(turn.scene, turn.self, actor(*taunter))) return taunter->handle;
    }
    switch (turn.profile("target", turn.ai().target)) {
    case Targeting::first: return best_by(turn, [](const HateEntry& entry) { return -std::int64_t{entry.order}; });
    case Targeting::nearest:
        return best_by(turn, [&](const HateEntry& entry) { return -distance(turn.self.cell, actor(entry).cell); });
    case Targeting::weakest:
        for (const HateEntry& entry : turn.combat_lists().hate) turn.watch(entry.key);
        return best_by(turn, [&](const HateEntry& entry) { return -actor(entry).hp; });
    default: return best_by(turn, [](const HateEntry& entry) { return entry.hate; });
    }
}

} // namespace npcsim
