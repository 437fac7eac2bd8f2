#include "core/error.hpp"
#include "settings/link/builder.hpp"
#include "settings/schema/binding.hpp"

#include <fmt/format.h>

#include <tuple>

namespace npcsim {
namespace {

struct LocatedCommand {
    CommandEntry entry;
    Origin origin;
};

class CommandLinker {
public:
    CommandLinker(const Builder& builder, const Content& content) : builder_(builder), content_(content) {}

    void assume_in(ActorId id, const ScenePlan& scene) { current_scene_[id] = &scene; }

    /// Links one command. Commands must come in the order of their times. Throws InputError.
    Command link(const CommandEntry& entry, const Origin& origin) {
        if (!entry.id || !entry.action) throw InputError("a command needs an id and an action");
        Command command;
        command.tick = Tick{content_.ticks(entry.time).n};
        command.action = *entry.action;
        command.to = entry.to;
        check_arguments(entry, command.action);
        command.id = actor_id(*entry.id);
        if (entry.target) command.target = actor_id(*entry.target);
        if (!entry.script.empty()) {
            if (const Script* script =
                    builder_.look_up(content_.scripts, "script", entry.script, origin, "command.script"))
                command.script = script->name;
        }
        if (!entry.skill.empty())
            command.skill = builder_.look_up(content_.skills, "skill", entry.skill, origin, "command.skill");

        check_actors(command);

        const ScenePlan*& scene =
            current_scene_.try_emplace(command.id, &content_.scenes[content_.spawn_of(command.id)->scene])
                .first->second;
        if (!entry.scene.empty()) {
            const ScenePlan* named = builder_.look_up(content_.scenes, "scene", entry.scene, origin, "command.scene");
            if (named == nullptr) return command;
            scene = named;
            command.scene = named->index;
        }
        if (entry.to) check_cell(*entry.to, *scene, command.action, origin);
        return command;
    }

private:
    static void check_arguments(const CommandEntry& entry, Action action) {
        const ArgumentCheck check{fmt::format("the command '{}'", word(action))};
        check("to", entry.to.has_value(), action == Action::move || action == Action::teleport,
              action == Action::cast && !entry.target);
        check("scene", !entry.scene.empty(), false, action == Action::teleport);
        check("target", entry.target.has_value(), action == Action::attack || action == Action::visit,
              action == Action::cast);
        check("skill", !entry.skill.empty(), action == Action::cast);
        check("script", !entry.script.empty(), action == Action::script);
    }

    void check_actors(const Command& command) const {
        const Role& role = role_of(command.id);
        const Action action = command.action;
        const bool for_npc = action == Action::kill || action == Action::spawn || action == Action::script;
        if (action != Action::cast && role.is_player() == for_npc) {
            throw InputError(fmt::format("'{}' acts on {}, but id {} is of {}", word(action),
                                         for_npc ? "NPCs" : "players", number_of(command.id), role.definition->key));
        }
        if (command.target == ActorId::none) return;
        const Role& target = role_of(command.target);
        const bool is_support = command.skill != nullptr && command.skill->is_support;
        if (role.is_player() && target.is_player() && !is_support) {
            throw InputError(fmt::format("a target must be one of the NPCs, but id {} is of {}",
                                         number_of(command.target), target.definition->key));
        }
    }

    [[nodiscard]] const Role& role_of(ActorId id) const {
        const Spawn* spawn = content_.spawn_of(id);
        if (spawn == nullptr && builder_.lost_spawns) throw FollowOnError();
        if (spawn == nullptr)
            throw InputError(fmt::format("the command names id {}, which no spawn or player has", number_of(id)));
        return *spawn->role;
    }

    void check_cell(Cell cell, const ScenePlan& scene, Action action, const Origin& origin) const {
        const Grid& grid = *scene.grid;
        if (!grid.bounds().contains(cell)) {
            throw InputError(fmt::format("command.to ({}, {}) is off the map: scene {} is {} × {}", cell.x, cell.y,
                                         scene.row, grid.width(), grid.height()));
        }
        if (grid.is_open(cell) || action == Action::cast) return;
        if (!builder_.has_open_cell(grid)) throw InputError(fmt::format("scene {} has no open cell", scene.row));
        builder_.diagnostics.warn(
            "commands name blocked cells", origin,
            fmt::format("command.to ({}, {}) is blocked; the nearest open cell is used", cell.x, cell.y));
    }

    const Builder& builder_;
    const Content& content_;
    std::map<ActorId, const ScenePlan*> current_scene_; // each actor's scene after the teleports so far
};

} // namespace

void link_commands(Builder& builder) {
    const Setting* setting = builder.settings.only_row("").find("command");
    if (setting == nullptr) return;
    std::vector<LocatedCommand> written;
    for (const Value& row : setting->value.list()) {
        written.push_back({{}, setting->origin.at(row.line)});
        bind(written.back().entry, row, Millis{builder.content.run.tick_ms});
    }
    // The sort is stable, so that one actor's commands for the same moment run in the order written.
    const auto rank = [&](const LocatedCommand& one) {
        return std::tuple(builder.content.ticks(one.entry.time), one.entry.id, one.entry.time);
    };
    std::stable_sort(written.begin(), written.end(),
                     [&](const LocatedCommand& a, const LocatedCommand& b) { return rank(a) < rank(b); });

    CommandLinker linker(builder, builder.content);
    for (const auto& [entry, origin] : written) {
        try {
            builder.content.commands.push_back(linker.link(entry, origin));
        } catch (const FollowOnError&) {
        } catch (const InputError& problem) {
            builder.diagnostics.error(origin, problem.what());
        }
    }
}

Command link_command(const Scenario& scenario, const CommandEntry& entry, const ScenePlan* current_scene,
                     const Origin& origin) {
    Diagnostics diagnostics;
    Content unused_content; // a builder needs writable content, and the scenario's own is shared
    const Builder builder{scenario.settings, scenario.maps, diagnostics, unused_content};
    CommandLinker linker(builder, *scenario.content);
    if (entry.id && current_scene != nullptr) linker.assume_in(actor_id(*entry.id), *current_scene);
    const Command command = linker.link(entry, origin);
    diagnostics.stop_on_errors();
    return command;
}

} // namespace npcsim
