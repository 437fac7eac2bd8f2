#include "rules/pacing/pacing.hpp"

#include <algorithm>

namespace npcsim {

Tick next_strike(const Scene& scene, Ticks period, Tick from) {
    const std::int64_t phase = scene.dice.rolls(ActorId::none, Purpose::clock, period.n).below(period.n);
    return from + Ticks{static_cast<std::uint32_t>((phase + period.n - from.n % period.n) % period.n)};
}

Tick next_think(const Scene& scene, ActorHandle handle, Tick from) {
    const Actor& actor = scene.actor(handle);
    const Profile* ai = actor.role->ai;
    if (ai == nullptr || !ai->think) return from;
    scene.trace(actor).setting(ai->key, "think_ms", ai->think.ms);
    return next_strike(scene, ai->think.ticks,
                       std::max(from, scene.optional_state(handle).pacing.born + ai->think.ticks));
}

void note_birth(Scene& scene, ActorHandle handle) {
    const Role& role = *scene.actor(handle).role;
    if (role.stats->flinch || (role.ai != nullptr && (role.ai->think || role.ai->peace_skill)))
        scene.edit_optional_state(handle).pacing.born = scene.now;
}

void hold_still(Scene& scene, ActorHandle handle, Ticks length) {
    Tick& held_until = scene.edit_optional_state(handle).pacing.held_until;
    held_until = std::max(held_until, scene.now + length);
    Tick& step_ready = scene.edit_self(handle).step_ready;
    step_ready = std::max(step_ready, held_until + one_tick);
}

void flinch(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    const Period length = actor.stats().flinch;
    scene.trace(actor).setting(actor.role->definition->key, "flinch_ms", length.ms);
    const Pacing& old = scene.optional_state(handle).pacing;
    if (std::max(old.born, old.held_until) + length.ticks > scene.now) return;
    if (old.step_ends > scene.now) {
        // A step that is half done is completed at once, and any other is lost.
        const bool is_half_done = scene.now - old.step_began > old.step_ends - scene.now;
        scene.edit_optional_state(handle).pacing.step_ends = is_half_done ? scene.now + one_tick : Tick{};
        scene.edit_self(handle).step_ready = {};
    }
    hold_still(scene, handle, length.ticks);
}

Tick run_step(Scene& scene, ActorHandle handle) {
    const Pacing& pacing = scene.optional_state(handle).pacing;
    if (pacing.step_ends > scene.now) return pacing.step_ends;
    // A push or a teleport has ended the step if the actor is no longer where that began.
    const Grid& grid = scene.grid;
    if (scene.actor(handle).cell == pacing.step_from && grid.bounds().contains(pacing.step_to) &&
        grid.is_open(pacing.step_to) && grid.connected(pacing.step_from, pacing.step_to))
        scene.walks.steps.push_back({handle, pacing.step_to});
    return scene.now + one_tick;
}

} // namespace npcsim
