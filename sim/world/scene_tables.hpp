#pragma once

// The state of a scene apart from its actors and items.

#include "core/fields.hpp"
#include "rules/triggers/state.hpp"
#include "world/actor.hpp"

#include <map>
#include <tuple>

namespace npcsim {

/// If two scenes end a run in the same tick, the higher of their outcomes counts.
enum class Outcome : std::uint8_t { timeout, lose, win };
constexpr auto words_for(Outcome) { return words("timeout", "lose", "win"); }

struct SceneState {
    static constexpr RecordKind record_kind = RecordKind::scene;

    std::int64_t exp = 0; // all the experience that this scene has paid out
    std::uint32_t wave = 0;
    std::uint32_t wave_size = 0;
    std::uint32_t spawned = 0; // counts the NPCs that triggers and scripts spawned, to give them ids
    Outcome outcome = Outcome::timeout;

    static void fields(auto& self, auto&& field) {
        field(0, "exp", self.exp);
        field(1, "wave", self.wave);
        field(2, "wave_size", self.wave_size);
        field(3, "spawned", self.spawned);
        field(4, "outcome", self.outcome);
    }
};

/// A table of scene state, by key and actor. An entry that is all defaults is not stored.
template <class Entry> using SceneTable = std::map<std::pair<decltype(Entry::key), ActorId>, Entry>;
using SceneTables =
    std::tuple<SceneTable<TriggerState>, SceneTable<Variable>, SceneTable<DeathCount>, SceneTable<Presence>>;

void each_scene_table(const SceneTables& scene_tables, auto&& visit) {
    std::apply([&](const auto&... scene_table) { (visit(scene_table), ...); }, scene_tables);
}

} // namespace npcsim
