#include "core/error.hpp"
#include "settings/binding.hpp"
#include "settings/builder.hpp"

#include <fmt/format.h>

#include <tuple>

namespace npcsim {
namespace {

struct Written {
    CommandEntry entry;
    Origin origin;
};

class CommandLinker {
public:
    explicit CommandLinker(const Builder& builder) : builder_(builder), content_(builder.content) {}

    /// Takes commands in the order of their times. Throws InputError.
    Command link(const CommandEntry& entry, const Origin& origin) {
        if (!entry.id || !entry.action) throw InputError("a command needs an id and an action");
        Command command;
        command.tick = Tick{content_.ticks(entry.time).n};
        command.action = *entry.action;
        command.to = entry.to;
        check_arguments(entry, command.action);
        const bool for_npc = command.action == Action::kill || command.action == Action::spawn;
        command.id = actor(*entry.id, for_npc, fmt::format("'{}' acts on", word(command.action)));
        if (entry.target) command.target = actor(*entry.target, true, "a target must be one of the");
        if (!entry.skill.empty())
            command.skill = builder_.look_up(content_.skills, "skill", entry.skill, origin, "command.skill");

        const ScenePlan*& scene =
            whereabouts_.try_emplace(command.id, &content_.scenes[content_.spawn_of(command.id)->scene]).first->second;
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
        const auto check = [&](const char* name, bool given, bool needed, bool allowed) {
            if (!given && needed) throw InputError(fmt::format("the command '{}' needs '{}'", word(action), name));
            if (given && !needed && !allowed)
                throw InputError(fmt::format("the command '{}' takes no '{}'. Remove it.", word(action), name));
        };
        check("to", entry.to.has_value(), action == Action::move || action == Action::teleport,
              action == Action::cast && !entry.target);
        check("scene", !entry.scene.empty(), false, action == Action::teleport);
        check("target", entry.target.has_value(), action == Action::attack, action == Action::cast);
        check("skill", !entry.skill.empty(), action == Action::cast, false);
    }

    [[nodiscard]] ActorId actor(std::int32_t number, bool is_npc, std::string_view demand) const {
        const ActorId id{static_cast<std::uint32_t>(number)};
        const Spawn* spawn = content_.spawn_of(id);
        if (spawn == nullptr)
            throw InputError(fmt::format("the command names id {}, which no spawn or player has", number));
        if (spawn->role->is_player() == is_npc) {
            throw InputError(fmt::format("{} {}, but id {} is of {}", demand, is_npc ? "NPCs" : "players", number,
                                         spawn->role->definition->key));
        }
        return id;
    }

    void check_cell(Cell cell, const ScenePlan& scene, Action action, const Origin& origin) const {
        const Grid& grid = *scene.grid;
        if (!grid.bounds().contains(cell)) {
            throw InputError(fmt::format("command.to ({}, {}) is off the map: scene {} is {} × {}", cell.x, cell.y,
                                         scene.row, grid.width(), grid.height()));
        }
        if (grid.is_open(cell) || action == Action::cast) return;
        if (!grid.any_open(grid.bounds())) throw InputError(fmt::format("scene {} has no open cell", scene.row));
        builder_.diagnostics.warn(
            "commands name blocked cells", origin,
            fmt::format("command.to ({}, {}) is blocked; the nearest open cell is used", cell.x, cell.y));
    }

    const Builder& builder_;
    const Content& content_;
    std::map<ActorId, const ScenePlan*> whereabouts_; // as far as teleports tell
};

} // namespace

void build_commands(Builder& builder) {
    const Setting* setting = builder.settings.only_row("").find("command");
    if (setting == nullptr) return;
    std::vector<Written> written;
    for (const Value& row : setting->value.list()) {
        written.push_back({{}, setting->origin.at(row.line)});
        bind(written.back().entry, row, Millis{builder.content.run.tick_ms});
    }
    // Stable, so that one actor's commands of one moment run as they are written.
    const auto rank = [&](const Written& one) {
        return std::tuple(builder.content.ticks(one.entry.time), one.entry.id, one.entry.time);
    };
    std::stable_sort(written.begin(), written.end(),
                     [&](const Written& a, const Written& b) { return rank(a) < rank(b); });

    CommandLinker linker(builder);
    for (const auto& [entry, origin] : written) {
        try {
            builder.content.commands.push_back(linker.link(entry, origin));
        } catch (const InputError& problem) {
            builder.diagnostics.error(origin, problem.what());
        }
    }
}

} // namespace npcsim
