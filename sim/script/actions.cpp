// The `sim` functions that change the world. A script's variables and its timer change at once. Everything else is
// queued as a trigger action, which is applied after all pending script calls have run.

#include "script/api.hpp"

namespace npcsim {
namespace {

constexpr int max_actions = 256;
constexpr std::size_t max_actions_in_a_tick = 100'000;
constexpr std::size_t max_script_variables = 256;
constexpr std::size_t max_variables = 4096;

ScriptContext& acting_context(lua_State* lua) {
    ScriptContext& call = ScriptContext::of(lua);
    if (!call.may_act) luaL_error(lua, "a formula can only read the world");
    return call;
}

int queue_action(lua_State* lua, TriggerAction action) {
    ScriptContext& call = acting_context(lua);
    if (++call.actions > max_actions) return LuaSandbox::of(lua).stop("it did over 256 things in one call");
    if (call.scene.intents.actions.size() >= max_actions_in_a_tick)
        return LuaSandbox::of(lua).stop("the scene's scripts did over 100,000 things in one tick");
    if (action.id == ActorId::none) action.id = call.scene.actor(call.self).id;
    call.scene.intents.actions.push_back(action);
    return 0;
}

template <class Row> const Row& row_argument(lua_State* lua, const char* noun) {
    const Row* row = acting_context(lua).scene.content.named<Row>(name_argument(lua, 1));
    if (row == nullptr) luaL_error(lua, "unknown %s '%s'", noun, lua_tostring(lua, 1));
    return *row;
}

template <Verb Which> int queue_simple_action(lua_State* lua) { return queue_action(lua, {.verb = Which}); }

int do_cast(lua_State* lua) {
    TriggerAction action{.verb = Verb::cast, .skill = &row_argument<Skill>(lua, "skill")};
    if (is_past_life_argument(lua, 2)) return 0;
    if (!lua_isnoneornil(lua, 3)) {
        const auto x = static_cast<int>(ranged_argument(lua, 2, {-max_map_side, 2 * max_map_side}));
        action.at = cell_at(x, static_cast<int>(ranged_argument(lua, 3, {-max_map_side, 2 * max_map_side})));
    } else if (!lua_isnoneornil(lua, 2)) {
        action.target = actor_argument(lua, 2);
    }
    return queue_action(lua, action);
}

int do_add_hate(lua_State* lua) {
    if (is_past_life_argument(lua, 1)) return 0;
    return queue_action(
        lua,
        {.verb = Verb::add_hate, .target = actor_argument(lua, 1), .amount = ranged_argument(lua, 2, variable_range)});
}

int do_spawn(lua_State* lua) {
    const Scene& scene = acting_context(lua).scene;
    const char* name = luaL_checkstring(lua, 1);
    const std::int64_t count = lua_isnoneornil(lua, 2) ? 1 : ranged_argument(lua, 2, {1, 1000});
    const auto* spawn_template = scene.content.named<Spawn>(name_of(lua_pushfstring(lua, "spawn.%s", name)));
    if (spawn_template == nullptr || spawn_template->scene != scene.plan.index) {
        return luaL_error(lua, "this scene has no [spawn.%s], or its name is not written out in quotes in the script",
                          name);
    }
    return queue_action(lua, {.verb = Verb::spawn, .spawn = spawn_template, .amount = count});
}

int do_set_ai(lua_State* lua) {
    return queue_action(lua, {.verb = Verb::set_ai, .name = row_argument<Profile>(lua, "profile").name});
}

int do_set_faction(lua_State* lua) {
    return queue_action(lua, {.verb = Verb::set_faction, .name = row_argument<Faction>(lua, "faction").name});
}

int do_set_kind(lua_State* lua) {
    const char* kind = luaL_checkstring(lua, 1);
    if (!from_word<NpcKind>(kind)) return luaL_error(lua, "unknown kind '%s'", kind);
    return queue_action(lua, {.verb = Verb::set_kind, .name = name_of(kind)});
}

int set_timer(lua_State* lua) {
    const ScriptContext& call = acting_context(lua);
    const Millis delay{ranged_argument(lua, 1, {})};
    call.scene.edit_optional_state(call.self).ai_memory.script_timer =
        delay.n == 0 ? Tick{} : call.scene.now + call.scene.content.ticks(delay);
    call.scene.wake(call.self);
    return 0;
}

int set_script_variable(lua_State* lua) {
    const ScriptContext& call = acting_context(lua);
    const VariablePlace place = npc_variable_argument(lua);
    const std::int64_t value = ranged_argument(lua, 2, variable_range);
    KeyedList<ScriptVariable>& script_variables = call.scene.edit_optional_state(call.self).script_variables;
    if (value == 0) script_variables.erase(place.key);
    else script_variables.at(place.key) = {place.key, value, place.name_check};
    return script_variables.size() > max_script_variables ? LuaSandbox::of(lua).stop("the NPC has over 256 variables")
                                                          : 0;
}

int set_scene_variable(lua_State* lua) {
    Scene& scene = acting_context(lua).scene;
    const VariablePlace place = scene_variable_argument(lua);
    const std::int64_t value = ranged_argument(lua, 2, variable_range);
    scene.set_table_entry(Variable{place.key, value, value != 0 ? place.name_check : 0});
    const bool too_many = std::get<SceneTable<Variable>>(scene.scene_tables()).size() > max_variables;
    return too_many ? LuaSandbox::of(lua).stop("the scene has over 4,096 variables") : 0;
}

} // namespace

void add_actions(lua_State* lua) {
    set_field(lua, "timer", set_timer);
    set_field(lua, "set", set_script_variable);
    set_field(lua, "set_variable", set_scene_variable);
    set_field(lua, "cast", do_cast);
    set_field(lua, "add_hate", do_add_hate);
    set_field(lua, "spawn", do_spawn);
    set_field(lua, "set_ai", do_set_ai);
    set_field(lua, "set_faction", do_set_faction);
    set_field(lua, "set_kind", do_set_kind);
    set_field(lua, "flee", queue_simple_action<Verb::flee>);
    set_field(lua, "despawn", queue_simple_action<Verb::despawn>);
    set_field(lua, "next_wave", queue_simple_action<Verb::next_wave>);
    set_field(lua, "win", queue_simple_action<Verb::win>);
    set_field(lua, "lose", queue_simple_action<Verb::lose>);
}

} // namespace npcsim
