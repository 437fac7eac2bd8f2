#include "rules/combat/returns.hpp"

#include "rules/skills/cooldowns.hpp"
#include "rules/summons/summons.hpp"

namespace npcsim {

void apply_return(Scene& scene, ActorHandle handle) {
    const Actor& npc = scene.actor(handle);
    const Profile& ai = *npc.role->ai;
    const Trace trace = scene.trace(npc);
    if (trace.setting(ai.key, "dismiss_summons_on_return", ai.dismiss_summons_on_return))
        dismiss_summons(scene, npc.id, true);
    if (trace.setting(ai.key, "reset_cooldowns_on_return", ai.reset_cooldowns_on_return))
        reset_cooldowns(scene, handle);
    scene.queue_script_call({Hook::returned, handle});
    scene.announce(Topic::returns(npc.id));
    scene.announce(Topic::returns(npc.role->npc->id));
}

} // namespace npcsim
