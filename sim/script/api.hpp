#pragma once

// The helpers that the Lua `sim` functions share.

#include "script/sandbox.hpp"
#include "script/variables.hpp"
#include "world/scene.hpp"

namespace npcsim {

/// The context of one call to a script's function.
struct ScriptContext {
    Scene& scene;
    ActorHandle self; // the script's NPC, or for a formula the attacker
    Rolls rolls;
    bool may_act = false;
    int actions = 0;
    std::vector<ActorHandle> found{};

    /// The context of the current call. Raises a Lua error while the script is loading, when there is none.
    static ScriptContext& of(lua_State* lua);
};

/// Adds the functions that read the world to the table on top of the stack, and `math.random`.
void add_queries(lua_State* lua);
/// Adds the functions that change the world to the table on top of the stack.
void add_actions(lua_State* lua);

/// Pushes a table that describes an actor, or nil for `no_actor`.
void push_actor(lua_State* lua, const Scene& scene, ActorHandle handle);

/// Reads an argument that is an actor's table or its id.
ActorId actor_argument(lua_State* lua, int index);

/// Reads an argument that is a whole number within a range.
std::int64_t ranged_argument(lua_State* lua, int index, Range range);

Name name_argument(lua_State* lua, int index);

/// Read the first argument as the name of one of the NPC's variables, or of the scene's.
VariablePlace npc_variable_argument(lua_State* lua);
VariablePlace scene_variable_argument(lua_State* lua);

/// Whether an argument is the table of an attacker that has respawned since it caused the damage.
bool is_past_life_argument(lua_State* lua, int index);

/// Sets a field of the table on top of the stack.
template <class T> void set_field(lua_State* lua, const char* name, const T& value) {
    if constexpr (std::is_same_v<T, bool>) lua_pushboolean(lua, value ? 1 : 0);
    else if constexpr (std::is_integral_v<T>) lua_pushinteger(lua, value);
    else if constexpr (std::is_convertible_v<T, lua_CFunction>) lua_pushcfunction(lua, value);
    else lua_pushlstring(lua, value.data(), std::min(value.size(), LuaSandbox::longest_string));
    lua_setfield(lua, -2, name);
}

} // namespace npcsim
