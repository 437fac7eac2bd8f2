#include "study/shrink/pieces.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

using Kind = Piece::Kind;

/// Builds a scenario's settings without the pieces in `gone`.
class Cutter {
public:
    Cutter(const Scenario& scenario, const std::set<Piece>& gone)
        : content_(*scenario.content), settings_(scenario.settings), gone_(gone) {}

    Value cut() {
        // Every row already holds what it inherits. Without the `base` keys, a base row can be removed like any other.
        for (const Table& table : all_tables()) {
            for (auto& [name, row] : settings_.rows(table)) {
                if (table.has_rows()) row.erase("base");
            }
        }
        for (const Piece& piece : gone_) {
            if (piece.kind == Kind::scene || piece.kind == Kind::row)
                settings_.rows(table_named(piece.table)).erase(piece.name);
        }
        for (const Spawn& spawn : content_.spawns) cut_actors(spawn);
        for (const char* table : {"spawn", "players", "trigger"}) {
            std::erase_if(settings_.rows(table_named(table)),
                          [&](const auto& row) { return names_gone_scene(row.second.value("scene")); });
        }
        for (const ScenePlan& scene : content_.scenes) {
            for (const Trigger* trigger : scene.triggers) {
                if (names_gone_scene(scene.row)) settings_.rows(table_named("trigger")).erase(trigger->row);
            }
        }
        cut_commands();
        return settings_.to_tree();
    }

private:
    [[nodiscard]] bool names_gone_scene(const Value& name) const {
        return !name.is_null() && gone_.contains({Kind::scene, "scene", name.text()});
    }

    [[nodiscard]] bool names_gone_actor(const Value& id) const {
        if (id.is_null()) return false;
        const Spawn* spawn = content_.spawn_of(actor_id(id.integer()));
        return gone_.contains({Kind::actor, "", "", static_cast<std::uint32_t>(id.integer())}) ||
               (spawn != nullptr && names_gone_scene(content_.scenes[spawn->scene].row));
    }

    /// Each unbroken range of remaining ids becomes a row, and the first range keeps the row's name. If no actor
    /// remains, the row is removed, unless something spawns from it at run time: then it gets a count of 0.
    void cut_actors(const Spawn& spawn) {
        const Table& table = table_named(spawn.role->is_player() ? "players" : "spawn");
        const std::string name = spawn.key.substr(table.name.size() + 1);
        Settings::Rows& rows = settings_.rows(table);
        Row pattern = rows.at(name);
        if (names_gone_actor(pattern.value("master"))) pattern.erase("master");
        const auto add_range = [&](const std::string& row_name, std::uint32_t first, std::uint32_t count) {
            Row& row = rows[row_name] = pattern;
            row.set(*find_key(table.keys, "id"), first, {});
            row.set(*find_key(table.keys, "count"), count, {});
        };
        const std::uint32_t end = number_of(spawn.first) + spawn.count;
        int ranges = 0;
        for (std::uint32_t first = number_of(spawn.first), id = first; id <= end; ++id) {
            if (id < end && !gone_.contains({Kind::actor, "", "", id})) continue;
            if (id > first) add_range(ranges++ == 0 ? name : fmt::format("{}_{}", name, first), first, id - first);
            first = id + 1;
        }
        if (ranges == 0 && content_.named<Spawn>(name_of(spawn.key)) == nullptr) rows.erase(name);
        else if (ranges == 0) add_range(name, number_of(spawn.first), 0);
    }

    void cut_commands() {
        Row& top = settings_.rows(table_named("")).begin()->second;
        const Setting* commands = top.find("command");
        if (commands == nullptr) return;
        Value::List kept;
        std::uint32_t place = 0;
        for (const Value& command : commands->value.list()) {
            const bool names_something_gone = names_gone_actor(command["id"]) || names_gone_actor(command["target"]) ||
                                              names_gone_scene(command["scene"]);
            if (!gone_.contains({Kind::command, "", "", place++}) && !names_something_gone) kept.push_back(command);
        }
        top.set(*commands->key, std::move(kept), {});
    }

    const Content& content_;
    Settings settings_;
    const std::set<Piece>& gone_;
};

} // namespace

std::vector<Piece> pieces_of(const Scenario& scenario, Piece::Kind kind) {
    const Content& content = *scenario.content;
    std::vector<Piece> pieces;
    std::set<std::string_view> with_actors;
    for (const Spawn& spawn : content.spawns) {
        with_actors.insert(spawn.key);
        for (std::uint32_t i = 0; kind == Kind::actor && i < spawn.count; ++i)
            pieces.push_back({kind, "", "", number_of(spawn.first) + i});
    }
    for (std::uint32_t i = 0; kind == Kind::command && i < content.commands.size(); ++i)
        pieces.push_back({kind, "", "", i});
    const Settings built_in;
    for (const Table& table : all_tables()) {
        if (!table.has_rows() || kind != (table.name == "scene" ? Kind::scene : Kind::row)) continue;
        for (const auto& [name, row] : scenario.settings.rows(table)) {
            if (!built_in.rows(table).contains(name) && !with_actors.contains(table.path_of(name)))
                pieces.push_back({kind, table.name, name});
        }
    }
    return pieces;
}

Value tree_without(const Scenario& scenario, const std::set<Piece>& gone) { return Cutter(scenario, gone).cut(); }

} // namespace npcsim
