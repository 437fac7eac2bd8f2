#include "commands.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

namespace npcsim {

static_assert(index_of(api::Action::script) + 1 == count_of<Action>, "the API has every action, in the same order");

CommandEntry entry_of(const api::Command& command) {
    if (index_of(command.action) >= count_of<Action>) throw InputError("the command's action is none that is known");
    const auto id_of = [](api::ActorId id) {
        if (is_dynamic(actor_id(id)))
            throw InputError(fmt::format("the command names id {}, which no spawn or player has", id));
        return static_cast<std::int32_t>(id);
    };
    CommandEntry entry;
    entry.id = id_of(command.id);
    entry.action = static_cast<Action>(command.action);
    if (command.to) {
        const auto [x, y] = *command.to;
        if (std::min(x, y) < 0 || std::max(x, y) >= max_map_side)
            throw InputError(fmt::format("command.to ({}, {}) is off the map", x, y));
        entry.to = cell_at(x, y);
    }
    entry.scene = command.scene;
    if (command.target) entry.target = id_of(*command.target);
    entry.skill = command.skill;
    entry.script = command.script;
    return entry;
}

Value command_tree(const api::Command& command) {
    return Value::Object{{"id", command.id},
                         {"action", word(static_cast<Action>(command.action))},
                         {"to", command.to ? Value(Value::List{command.to->x, command.to->y}) : Value()},
                         {"scene", command.scene},
                         {"target", command.target ? Value(*command.target) : Value()},
                         {"skill", command.skill},
                         {"script", command.script}};
}

api::Command command_from(const Value& tree) {
    const std::optional<Action> action = from_word<Action>(tree["action"].text());
    if (!action) throw InputError("the command's action is none that is known");
    api::Command command;
    command.id = static_cast<api::ActorId>(tree["id"].integer());
    command.action = static_cast<api::Action>(*action);
    if (!tree["to"].is_null()) {
        const Value::List& to = tree["to"].list();
        if (to.size() != 2) throw InputError("command.to is not a cell");
        command.to = api::Cell{static_cast<int>(to[0].integer()), static_cast<int>(to[1].integer())};
    }
    command.scene = tree["scene"].text();
    if (!tree["target"].is_null()) command.target = static_cast<api::ActorId>(tree["target"].integer());
    command.skill = tree["skill"].text();
    command.script = tree["script"].text();
    return command;
}

} // namespace npcsim
