// How actors, numbers and names pass between a scene and Lua.

#include "script/api.hpp"

#include "rules/resources/resources.hpp"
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
        if (role.npc->has_text_id()) set_field(lua, "npc", role.npc->row);
        else set_field(lua, "npc", role.npc->id);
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

void push_stat(lua_State* lua, const Stat& stat, Real value) {
    const auto text = std::find_if(stat.values.begin(), stat.values.end(),
                                   [&](const std::string& one) { return word_value(one) == value; });
    if (text != stat.values.end()) lua_pushlstring(lua, text->data(), text->size());
    else if (round_down(value) == value) lua_pushinteger(lua, static_cast<lua_Integer>(value));
    else lua_pushnumber(lua, value);
}

/// Adds the tables `stats`, `resources` and `tags`. A scenario that has none of a kind is spared that table.
void describe_game_model(lua_State* lua, const Scene& scene, ActorHandle handle) {
    const Content& content = scene.content;
    const Role& role = *scene.actor(handle).role;
    const auto add_table = [&](const char* name, bool is_wanted, auto&& fill) {
        if (!is_wanted) return;
        lua_newtable(lua);
        fill();
        lua_setfield(lua, -2, name);
    };
    add_table("stats", !content.stats.empty(), [&] {
        for (const Stat& stat : content.stats) {
            push_stat(lua, stat, role.values[stat.slot]);
            lua_setfield(lua, -2, stat.row.c_str());
        }
    });
    add_table("resources", !content.resources.empty(), [&] {
        for (const Resource& resource : content.resources) {
            set_field(lua, resource.row.c_str(), amount_of(scene, handle, resource));
            set_field(lua, content.slots[resource.max_slot].text.c_str(),
                      static_cast<std::int64_t>(role.values[resource.max_slot]));
        }
    });
    add_table("tags", content.has_tags, [&] {
        lua_Integer place = 0;
        for (const std::string& tag : role.loadout->tags) {
            set_field(lua, tag.c_str(), true);
            lua_pushlstring(lua, tag.data(), tag.size());
            lua_rawseti(lua, -2, ++place);
        }
    });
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
    describe_game_model(lua, scene, handle);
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
