// How actors, numbers and names pass between a scene and Lua.

#include "script/api.hpp"

#include "rules/statuses/statuses.hpp"

namespace npcsim {
namespace {

void describe_role(lua_State* lua, const Role& role) {
    set_field(lua, "is_player", role.is_player());
    set_field(lua, "faction", role.faction->row);
    if (role.is_player()) {
        set_field(lua, "group", role.players->row);
        if (role.job != nullptr) set_field(lua, "job", role.job->row);
    } else {
        set_field(lua, "npc", role.npc->id);
        set_field(lua, "rank", word(role.npc->rank));
        set_field(lua, "kind", word(role.kind));
    }
    const Stats& stats = *role.stats;
    set_field(lua, "level", stats.level);
    set_field(lua, "max_hp", stats.hp);
    set_field(lua, "attack_min", stats.attack_min);
    set_field(lua, "attack_max", stats.attack_max);
    set_field(lua, "accuracy", stats.accuracy);
    set_field(lua, "avoid", stats.avoid);
}

VariablePlace variable_argument(lua_State* lua, auto&& stored_check) {
    std::size_t length = 0;
    const char* name = luaL_checklstring(lua, 1, &length);
    const Content& content = ScriptContext::of(lua).scene.content;
    const std::optional<VariablePlace> place = place_of_variable(content, {name, length}, stored_check);
    if (!place) luaL_error(lua, "the variable '%s' hashes like several others. Rename it.", name);
    return place.value_or(VariablePlace{});
}

} // namespace

ScriptContext& ScriptContext::of(lua_State* lua) {
    ScriptContext* call = LuaSandbox::of(lua).call;
    if (call == nullptr)
        luaL_error(lua, "there is no world while a script loads. Move this into a function such as on_init.");
    return *call;
}

void push_actor(lua_State* lua, const Scene& scene, ActorHandle handle) {
    if (handle == no_actor) {
        lua_pushnil(lua);
        return;
    }
    const Actor& actor = scene.actor(handle);
    lua_createtable(lua, 0, 20);
    describe_role(lua, *actor.role);
    set_field(lua, "id", number_of(actor.id));
    set_field(lua, "x", actor.cell.x);
    set_field(lua, "y", actor.cell.y);
    set_field(lua, "hp", actor.hp);
    set_field(lua, "defense", defense_of(scene, handle));
    if (const ActorId target = scene.combat_lists(handle).links.shown_target; target != ActorId::none)
        set_field(lua, "target", number_of(target));
    if (const ActorId master = scene.master_of(handle); master != ActorId::none)
        set_field(lua, "master", number_of(master));
}

ActorId actor_argument(lua_State* lua, int index) {
    if (lua_istable(lua, index)) {
        lua_getfield(lua, index, "id");
        lua_replace(lua, index);
    }
    return actor_id(ranged_argument(lua, index, {0, number_of(ActorId::none) - 1}));
}

std::int64_t ranged_argument(lua_State* lua, int index, Range range) {
    const lua_Integer value = luaL_checkinteger(lua, index);
    if (value < range.min || value > range.max) {
        luaL_argerror(lua, index,
                      lua_pushfstring(lua, "it must be from %I to %I", lua_Integer{range.min}, lua_Integer{range.max}));
    }
    return value;
}

Name name_argument(lua_State* lua, int index) { return name_of(luaL_checkstring(lua, index)); }

VariablePlace npc_variable_argument(lua_State* lua) {
    const ScriptContext& call = ScriptContext::of(lua);
    return variable_argument(lua, [&](Name key) {
        const ScriptVariable* variable = call.scene.optional_state(call.self).script_variables.find(key);
        return variable != nullptr ? std::optional(variable->name_check) : std::nullopt;
    });
}

VariablePlace scene_variable_argument(lua_State* lua) {
    const Scene& scene = ScriptContext::of(lua).scene;
    return variable_argument(lua, [&](Name key) {
        const auto variable = scene.table_entry<Variable>(key);
        return variable.value != 0 ? std::optional(variable.name_check) : std::nullopt;
    });
}

bool is_past_life_argument(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) return false;
    lua_getfield(lua, index, "past_life");
    const bool is_past = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return is_past;
}

} // namespace npcsim
