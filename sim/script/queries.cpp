// The `sim` functions that read the world.

#include "rules/hate/sides.hpp"
#include "rules/statuses/statuses.hpp"
#include "script/api.hpp"

namespace npcsim {
namespace {

int integer_result(lua_State* lua, std::int64_t value) {
    lua_pushinteger(lua, value);
    return 1;
}

int ask_tick(lua_State* lua) { return integer_result(lua, ScriptContext::of(lua).scene.now.n); }

int ask_time_ms(lua_State* lua) {
    const Scene& scene = ScriptContext::of(lua).scene;
    return integer_result(lua, std::int64_t{scene.now.n} * scene.content.run.tick_ms);
}

int ask_wave(lua_State* lua) { return integer_result(lua, ScriptContext::of(lua).scene.own_state().wave); }

int ask_actor(lua_State* lua) {
    const Scene& scene = ScriptContext::of(lua).scene;
    const ActorHandle handle = scene.find(actor_argument(lua, 1));
    const bool is_gone = handle == no_actor || scene.optional_state(handle).identity.corpse_removed;
    push_actor(lua, scene, is_gone ? no_actor : handle);
    return 1;
}

template <bool Allies> int ask_near(lua_State* lua) {
    ScriptContext& call = ScriptContext::of(lua);
    const Actor& self = call.scene.actor(call.self);
    const int radius =
        lua_isnoneornil(lua, 1) ? self.stats().alert_radius : static_cast<int>(ranged_argument(lua, 1, radius_range));
    call.found.clear();
    const auto take = [&](ActorHandle handle, const Actor&) {
        if (handle != call.self) call.found.push_back(handle);
    };
    if constexpr (Allies) each_ally(call.scene, self, self.cell, radius, take);
    else each_enemy(call.scene, self, self.cell, radius, take);
    sort_by_id(call.scene, call.found);

    lua_createtable(lua, static_cast<int>(call.found.size()), 0);
    lua_Integer place = 0;
    for (const ActorHandle handle : call.found) {
        push_actor(lua, call.scene, handle);
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

int ask_distance(lua_State* lua) {
    const Scene& scene = ScriptContext::of(lua).scene;
    const ActorHandle a = scene.find(actor_argument(lua, 1));
    const ActorHandle b = scene.find(actor_argument(lua, 2));
    return a == no_actor || b == no_actor ? 0 : integer_result(lua, distance(scene.actor(a).cell, scene.actor(b).cell));
}

int ask_hate(lua_State* lua) {
    const ScriptContext& call = ScriptContext::of(lua);
    const HateEntry* entry = call.scene.combat_lists(call.self).hate.find(actor_argument(lua, 1));
    return entry != nullptr ? integer_result(lua, entry->hate) : 0;
}

int ask_status(lua_State* lua) {
    const Scene& scene = ScriptContext::of(lua).scene;
    const ActorHandle handle = scene.find(actor_argument(lua, 1));
    const Name name = name_argument(lua, 2);
    const auto* status = scene.content.named<Status>(name);
    if (status == nullptr) return luaL_error(lua, "unknown status '%s'", lua_tostring(lua, 2));
    std::int64_t stacks = 0;
    if (handle != no_actor)
        each_instance_of(scene, handle, *status, [&](const StatusInstance& instance) { stacks += instance.stacks; });
    return integer_result(lua, stacks);
}

int ask_script_variable(lua_State* lua) {
    const ScriptContext& call = ScriptContext::of(lua);
    const ScriptVariable* variable =
        call.scene.optional_state(call.self).script_variables.find(npc_variable_argument(lua).key);
    return integer_result(lua, variable != nullptr ? variable->value : 0);
}

int ask_variable(lua_State* lua) {
    return integer_result(lua,
                          ScriptContext::of(lua).scene.table_entry<Variable>(scene_variable_argument(lua).key).value);
}

/// Lua's `math.random`, drawing from the simulator's dice.
int roll_die(lua_State* lua) {
    ScriptContext& call = ScriptContext::of(lua);
    const Trace trace = call.scene.trace(call.scene.actor(call.self));
    if (lua_gettop(lua) == 0) {
        constexpr std::int64_t sides = max_amount + 1;
        lua_pushnumber(lua, static_cast<lua_Number>(trace.die("script", call.rolls.below(sides))) /
                                static_cast<lua_Number>(sides));
        return 1;
    }
    const std::int64_t low = lua_gettop(lua) > 1 ? ranged_argument(lua, 1, variable_range) : 1;
    const std::int64_t high = ranged_argument(lua, lua_gettop(lua), {low, max_amount});
    return integer_result(lua, trace.die("script", low + call.rolls.below(high - low + 1)));
}

} // namespace

void add_queries(lua_State* lua) {
    set_field(lua, "tick", ask_tick);
    set_field(lua, "time_ms", ask_time_ms);
    set_field(lua, "wave", ask_wave);
    set_field(lua, "actor", ask_actor);
    set_field(lua, "enemies", ask_near<false>);
    set_field(lua, "allies", ask_near<true>);
    set_field(lua, "distance", ask_distance);
    set_field(lua, "hate", ask_hate);
    set_field(lua, "stacks", ask_status);
    set_field(lua, "get", ask_script_variable);
    set_field(lua, "get_variable", ask_variable);
    lua_getglobal(lua, "math");
    set_field(lua, "random", roll_die);
    lua_pop(lua, 1);
}

} // namespace npcsim
