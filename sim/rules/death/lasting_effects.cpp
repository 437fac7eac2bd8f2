#include "rules/death/lasting_effects.hpp"

#include "rules/statuses/over_time.hpp"

namespace npcsim {
namespace {

bool is_area_of(const Scene& scene, ActorHandle handle, ActorId source) {
    return scene.actor(handle).role->area != nullptr && scene.master_of(handle) == source;
}

} // namespace

void end_lasting_effects(Scene& scene, ActorId source) {
    for (const ActorHandle handle : scene.dependents.of(scene, source)) {
        remove_sources(scene, handle, [&](ActorId id) { return id == source; });
        if (!is_area_of(scene, handle, source)) continue;
        scene.edit_optional_state(handle).identity.despawned = true;
        scene.wake(handle);
    }
}

void mark_effects_as_past(Scene& scene, ActorId source) {
    for (const ActorHandle handle : scene.dependents.of(scene, source)) {
        mark_source_as_past(scene, handle, source);
        if (is_area_of(scene, handle, source)) scene.edit_optional_state(handle).identity.past_life = true;
    }
}

Tick end_of_lasting_effects(const Scene& scene, ActorId source) {
    Tick end;
    for (const ActorHandle handle : scene.dependents.of(scene, source)) {
        const Actor& actor = scene.actor(handle);
        end = std::max(end, end_of_statuses_from(scene, handle, source));
        if (is_area_of(scene, handle, source) && !scene.optional_state(handle).identity.despawned)
            end = std::max(end, actor.since + scene.content.ticks(Millis{
                                                  scene.optional_state(handle).warmup.life_ms(*actor.role->area)}));
    }
    return end;
}

} // namespace npcsim
