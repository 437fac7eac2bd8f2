#include "core/error.hpp"
#include "script/hooks.hpp"
#include "settings/link/builder.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

void link_script(const Builder& builder, Script& script) {
    if (script.source.size() > max_script_bytes)
        return builder.error(script, "source",
                             fmt::format("is over the limit of {} MiB. Split it.", max_script_bytes / mebibyte));
    const std::vector<std::string> hooks(words_of<Hook>.begin(), words_of<Hook>.end());
    ScriptInfo found = inspect_script(script);
    for (const std::string& function : found.functions) {
        if (const std::optional<Hook> hook = from_word<Hook>(function)) script.hooks |= 1U << index_of(*hook);
        else if (function.starts_with("on_"))
            throw InputError(
                fmt::format("{}: no event calls '{}'. {}", script.row, function, suggestion(function, hooks)));
    }
    if (script.hooks == 0) {
        builder.diagnostics.warn("scripts are never called", builder.origin(script, ""),
                                 script.row + " is never called: it has no global function such as on_init or damage");
    }
    // The names of a script's variables are among its string literals, so this lets a diff show those names.
    for (const std::string& literal : found.literals) builder.content.names.try_emplace(name_of(literal), literal);
    script.literals = std::move(found.literals);
}

} // namespace

void link_scripts(const Builder& builder) {
    Content& content = builder.content;
    builder.name_rows(content.scripts);
    for (Script& script : content.scripts) {
        try {
            link_script(builder, script);
        } catch (const InputError& problem) {
            builder.diagnostics.error({}, problem.what());
            if (script.row == content.rules.formulas) builder.diagnostics.refuse("rules.formulas");
        }
    }
    builder.diagnostics.stop_unless_thorough();
    if (content.rules.formulas.empty()) return;
    content.formulas = builder.look_up(content.scripts, "script", content.rules.formulas, content.rules, "formulas");
    if (content.formulas != nullptr && !content.formulas->has(Hook::hit) && !content.formulas->has(Hook::damage))
        builder.error(content.rules, "formulas", "names a script without a function hit or damage. Define one.");
}

void mark_scripted_scenes(const Builder& builder) {
    Content& content = builder.content;
    const bool pets_travel = std::any_of(content.profiles.begin(), content.profiles.end(),
                                         [](const Profile& ai) { return ai.travels_with_master; });
    bool is_anywhere = false;
    const auto mark = [&](const Spawn& spawn) {
        // A summon can appear in any scene, and so can a pet that travels.
        is_anywhere = is_anywhere || spawn.effect != nullptr || (pets_travel && spawn.master != ActorId::none);
        content.scenes[spawn.scene].may_end_run = true;
    };
    for (const Spawn& spawn : content.spawns) {
        if (spawn.role->script != nullptr) mark(spawn);
    }
    for (const Spawn& spawn : content.spawn_templates) {
        if (spawn.role->script != nullptr) mark(spawn);
    }
    for (const Command& command : content.commands) {
        if (command.action == Action::script) mark(*content.spawn_of(command.id));
    }
    for (ScenePlan& scene : content.scenes) scene.may_end_run = scene.may_end_run || is_anywhere;
}

} // namespace npcsim
