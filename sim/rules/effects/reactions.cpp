#include "rules/effects/reactions.hpp"

#include "rules/effects/rolling.hpp"
#include "rules/skills/cooldowns.hpp"

namespace npcsim {

void react_with(Scene& scene, ActorHandle bearer, const StatusInstance& instance, const Cause& cause) {
    const Status& status = *scene.content.named<Status>(instance.status());
    for (const Reaction& reaction : status.reactions) {
        if (reaction.when != cause.what || cause.depth >= max_effect_depth ||
            end_of_cooldown(scene, bearer, reaction.name) > scene.now)
            continue;
        count_chained_effect(scene, reaction);
        EffectRun run{.context = {.scene = scene,
                                  .self = bearer,
                                  .skill = cause.skill,
                                  .dice = next_status_dice(scene, bearer),
                                  .source = scene.find(instance.source),
                                  .outcome = cause.outcome,
                                  .damage = cause.damage},
                      .common = {.source = bearer,
                                 .skill = &scene.content.basic_attack,
                                 .name = status.name,
                                 .cell = scene.actor(cause.other != no_actor ? cause.other : bearer).cell,
                                 .began = scene.now,
                                 .depth = static_cast<std::uint8_t>(cause.depth + 1)},
                      .effects = {static_cast<const Effect*>(&reaction), 1}};
        roll_effects(run, cause.other);
        if (!run.has_happened) continue;
        if (const Period wait = run.context.period(reaction.cooldown))
            scene.edit_combat_lists(bearer).cooldowns.at(reaction.name).ready = scene.now + wait.ticks;
    }
}

} // namespace npcsim
