#pragma once

// What a scene remembers apart from its actors and items.

#include "core/fields.hpp"
#include "world/actor.hpp"

#include <map>
#include <tuple>

namespace npcsim {

/// Where two scenes end a run in one tick, the later of these counts.
enum class Outcome : std::uint8_t { timeout, lose, win };
constexpr auto words_for(Outcome) { return words("timeout", "lose", "win"); }

struct SceneState {
    static constexpr Part part = Part::scene;

    std::int64_t exp = 0; // all that was ever shared out here
    std::uint32_t wave = 0;
    std::uint32_t wave_size = 0;
    std::uint32_t spawned = 0; // by triggers and scripts, to number them
    Outcome outcome = Outcome::timeout;

    static void fields(auto& self, auto&& field) {
        field(0, "exp", self.exp);
        field(1, "wave", self.wave);
        field(2, "wave_size", self.wave_size);
        field(3, "spawned", self.spawned);
        field(4, "outcome", self.outcome);
    }
};

struct TriggerState {
    static constexpr Part part = Part::trigger;

    Name key = Name::none;
    std::uint32_t fired = 0;
    Tick last_fired;
    bool holding = false; // its conditions have held ever since

    static void fields(auto& self, auto&& field) {
        field(0, "fired", self.fired);
        field(1, "last_fired", self.last_fired);
        field(2, "holding", self.holding);
    }
};

struct Variable {
    static constexpr Part part = Part::variable;

    Name key = Name::none;
    std::int64_t value = 0;

    static void fields(auto& self, auto&& field) { field(0, "value", self.value); }
};

/// Kept only for the NPC types that a trigger counts.
struct DeathCount {
    static constexpr Part part = Part::deaths;

    std::uint32_t key = 0;
    std::int64_t count = 0;

    static void fields(auto& self, auto&& field) { field(0, "count", self.count); }
};

/// A player is in the area of the condition that is the key.
struct Presence {
    static constexpr Part part = Part::presence;

    Name key = Name::none;
    bool inside = false;

    static void fields(auto& self, auto&& field) { field(0, "inside", self.inside); }
};

/// By key and actor. An entry that is all defaults is not kept.
template <class Entry> using Ledger = std::map<std::pair<decltype(Entry::key), ActorId>, Entry>;
using Ledgers = std::tuple<Ledger<TriggerState>, Ledger<Variable>, Ledger<DeathCount>, Ledger<Presence>>;

void each_ledger(const Ledgers& ledgers, auto&& visit) {
    std::apply([&](const auto&... ledger) { (visit(ledger), ...); }, ledgers);
}

} // namespace npcsim
