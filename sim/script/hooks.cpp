#include "script/hooks.hpp"

#include "core/error.hpp"
#include "rules/combat/lua_rules.hpp"
#include "script/api.hpp"
#include "script/library.hpp"

namespace npcsim {

/// One Lua state for each script that has been called, all in one arena.
struct Interpreters {
    Arena arena;
    std::map<const Script*, std::unique_ptr<LuaSandbox>> sandboxes;
};

namespace {

[[noreturn]] void report(const Script& script, const ScriptFault& fault, const std::string& occasion) {
    throw InputError(script.row + (fault.line > 0 ? ", line " + std::to_string(fault.line) : "") + ": " + occasion +
                     fault.problem);
}

std::unique_ptr<LuaSandbox> load_script(Arena& arena, const PreparedSource& source) {
    return std::make_unique<LuaSandbox>(arena, [&](lua_State* lua) {
        open_library(lua);
        lua_newtable(lua);
        add_queries(lua);
        add_actions(lua);
        lua_setglobal(lua, "sim");
        if (luaL_loadbufferx(lua, source.text.data(), source.text.size(), script_chunk, "t") != LUA_OK) lua_error(lua);
        lua_call(lua, 0, 0);
    });
}

/// Calls one hook of a script. `invoke` starts with the hook's function on the stack. It pushes the arguments, calls
/// the function, and reads the result.
void call_hook(const Script& script, Hook hook, ScriptContext call, auto&& invoke) {
    Scene& scene = call.scene;
    scene.cancel.throw_if_cancelled();
    try {
        if (scene.interpreters == nullptr) scene.interpreters = scene.interpreter_pool->borrow();
        if (scene.interpreters == nullptr) scene.interpreters = std::make_shared<Interpreters>();
        std::unique_ptr<LuaSandbox>& sandbox = scene.interpreters->sandboxes[&script];
        if (sandbox == nullptr) sandbox = load_script(scene.interpreters->arena, PreparedSource(script.source));
        scene.trace(scene.actor(call.self)).setting(script.key, "source", 0);
        sandbox->call = &call;
        sandbox->run([&](lua_State* lua) {
            lua_getglobal(lua, word(hook).data());
            invoke(lua);
        });
    } catch (const ScriptFault& fault) {
        const Actor& actor = scene.actor(call.self);
        report(script, fault,
               std::string(word(hook)) + " failed for " + (actor.role->is_player() ? "player " : "NPC ") +
                   std::to_string(number_of(actor.id)) + " (" + actor.role->definition->key + ") in tick " +
                   std::to_string(scene.now.n) + ": ");
    }
}

/// Pushes an actor's table. An actor that has left the scene gets a table with only its id.
void push_actor_or_id(lua_State* lua, const Scene& scene, ActorId id) {
    const ActorHandle handle = scene.find(id);
    if (handle != no_actor || id == ActorId::none) return push_actor(lua, scene, handle);
    lua_newtable(lua);
    set_field(lua, "id", number_of(id));
}

void push_hit(lua_State* lua, const Scene& scene, Name skill, Delivery delivery) {
    lua_newtable(lua);
    set_field(lua, "kind", word(delivery));
    if (skill != Name::none) set_field(lua, "skill", scene.content.names.at(skill));
}

void run_script_call(Scene& scene, const ScriptCall& script_call, std::uint32_t ordinal) {
    const Actor& self = scene.actor(script_call.handle);
    const Script* script = self.role->script;
    if (script == nullptr || !script->has(script_call.hook) || (!self.alive() && script_call.hook != Hook::dead))
        return;
    const Rolls rolls = scene.dice.rolls(self.id, Purpose::script, scene.now.n).about(ordinal);
    call_hook(*script, script_call.hook, {scene, script_call.handle, rolls, true}, [&](lua_State* lua) {
        push_actor(lua, scene, script_call.handle);
        if (script_call.hook == Hook::ally_hurt) push_actor_or_id(lua, scene, script_call.ally);
        push_actor_or_id(lua, scene, script_call.other);
        if (script_call.past_life) set_field(lua, "past_life", true);
        if (script_call.hook == Hook::hurt) {
            push_hit(lua, scene, script_call.skill, script_call.delivery);
            set_field(lua, "damage", script_call.damage);
        }
        lua_call(lua, lua_gettop(lua) - 1, 0);
    });
}

void push_formula_arguments(lua_State* lua, const FormulaContext& context, const Impact& hit) {
    const Scene& scene = context.scene;
    push_actor(lua, scene, hit.source);
    push_actor(lua, scene, hit.receiver);
    push_hit(lua, scene, hit.name, hit.delivery);
    set_field(lua, "power_percent", context.unreported(hit.skill->power_percent));
}

} // namespace

ScriptInfo inspect_script(const Script& script) {
    try {
        const PreparedSource source(script.source);
        ScriptInfo info{{}, source.literals};
        Arena arena;
        load_script(arena, source)->run([&](lua_State* lua) {
            lua_pushglobaltable(lua);
            for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
                if (lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1))
                    info.functions.emplace_back(lua_tostring(lua, -2));
            }
        });
        std::sort(info.functions.begin(), info.functions.end());
        return info;
    } catch (const ScriptFault& fault) {
        report(script, fault, "");
    }
}

void run_script_calls(Scene& scene) {
    std::stable_sort(
        scene.script_calls.begin(), scene.script_calls.end(),
        [&](const ScriptCall& a, const ScriptCall& b) { return scene.actor(a.handle).id < scene.actor(b.handle).id; });
    std::uint32_t ordinal = 0;
    for (std::size_t i = 0; i < scene.script_calls.size(); ++i) {
        ordinal = i > 0 && scene.script_calls[i].handle == scene.script_calls[i - 1].handle ? ordinal + 1 : 0;
        run_script_call(scene, scene.script_calls[i], ordinal);
    }
    scene.script_calls.clear();
}

bool script_hit(const FormulaContext& context, const Impact& hit, Rolls rolls) {
    Scene& scene = context.scene;
    bool hits = false;
    call_hook(*scene.content.formulas, Hook::hit, {scene, hit.source, rolls}, [&](lua_State* lua) {
        push_formula_arguments(lua, context, hit);
        lua_call(lua, 3, 1);
        if (!lua_isboolean(lua, -1)) luaL_error(lua, "it must return true or false, not a %s", luaL_typename(lua, -1));
        hits = lua_toboolean(lua, -1) != 0;
    });
    return hits;
}

std::int64_t script_damage(const FormulaContext& context, const Impact& hit, std::int64_t roll, Rolls rolls) {
    Scene& scene = context.scene;
    std::int64_t damage = 0;
    call_hook(*scene.content.formulas, Hook::damage, {scene, hit.source, rolls}, [&](lua_State* lua) {
        push_formula_arguments(lua, context, hit);
        set_field(lua, "roll", roll);
        lua_call(lua, 3, 1);
        const lua_Number result = lua_tonumber(lua, -1);
        if (lua_type(lua, -1) != LUA_TNUMBER || result != result) { // NOLINT(misc-redundant-expression): NaN
            luaL_error(lua, "it must return a number, not %s",
                       lua_type(lua, -1) == LUA_TNUMBER ? "NaN" : luaL_typename(lua, -1));
        }
        damage = static_cast<std::int64_t>(std::clamp(result, lua_Number{}, static_cast<lua_Number>(max_amount)));
    });
    return damage;
}

} // namespace npcsim
