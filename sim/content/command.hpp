#pragma once

#include "content/keys.hpp"
#include "content/skill.hpp"
#include "core/ids.hpp"
#include "core/words.hpp"

#include <optional>

namespace npcsim {

enum class Action : std::uint8_t {
    move,
    teleport,
    attack,
    cast,
    stop,
    resume,
    logout,
    login,
    kill,
    spawn,
    visit,
    script
};
constexpr auto words_for(Action) {
    return words("move", "teleport", "attack", "cast", "stop", "resume", "logout", "login", "kill", "spawn", "visit",
                 "script");
}

/// A timed command as the scenario writes it.
struct CommandEntry {
    Millis time;
    std::optional<std::int32_t> id;
    std::optional<Action> action;
    std::optional<Cell> to;
    std::string scene;
    std::optional<std::int32_t> target;
    std::string skill;
    std::string script;

    static void keys(auto& self, auto&& key) {
        key("time", self.time, "The command runs in the first tick at or after this time.");
        key("id", self.id, "The player or NPC to command. Required.");
        key("action", self.action, "What to do. Required.");
        key("to", self.to, "The cell to move or teleport to, or to cast at.", coordinate_range);
        key("scene", self.scene, "The scene to teleport to.");
        key("target", self.target, "The actor to attack, visit or cast at.");
        key("skill", self.skill, "The skill to cast.");
        key("script", self.script, "The script to swap in.");
    }
};

/// A timed command with every name resolved.
struct Command {
    Tick tick;
    ActorId id = ActorId::none;
    Action action = Action::stop;
    std::optional<Cell> to;
    std::optional<std::uint32_t> scene;
    ActorId target = ActorId::none;
    const Skill* skill = nullptr;
    Name script = Name::none;
};

} // namespace npcsim
