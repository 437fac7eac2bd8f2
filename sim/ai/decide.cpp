#include "ai/decide.hpp"

#include "ai/bots/player.hpp"
#include "ai/npc/effort.hpp"
#include "ai/npc/engagement.hpp"
#include "ai/npc/machine.hpp"
#include "ai/skills/priority.hpp"
#include "ai/upkeep.hpp"

namespace npcsim {
namespace {

bool has_expired(Turn& turn) {
    return turn.stats.life && turn.cold_state().expires && turn.reached(turn.cold_state().expires);
}

void regenerate(Turn& turn) {
    if (!turn.self.regen_due || !turn.reached(turn.self.regen_due)) return;
    const Rules& rules = turn.scene.content.rules;
    turn.trace.setting(rules.key, "regen_ms", rules.regen.ms);
    turn.self.regen_due = turn.repeat(turn.self.regen_due, rules.regen, &Remainders::regen);
    turn.scene.intents.recoveries.push_back({turn.handle, turn.own("regen", turn.stats.regen)});
}

void live(Turn& turn) {
    if (has_expired(turn)) {
        turn.scene.intents.expiries.push_back(turn.handle);
        return;
    }
    regenerate(turn);
    const bool may_pause = turn.self.optional_state != 0 && !turn.role.is_player();
    const bool is_free = turn.self.optional_state == 0 || run_upkeep(turn);
    if (may_pause) update_effort_pause(turn);
    if (!is_free) {
        notice_conditions(turn);
        return reset_if_no_enemy_reachable(turn);
    }
    const ActorId old_target = turn.self.target;
    if (turn.role.is_player()) play(turn);
    else run_machine(turn);
    // A rooted NPC can still change state, and so start a clock.
    if (may_pause) update_effort_pause(turn);
    if (turn.self.target == old_target) return;
    turn.scene.intents.new_targets.push_back(turn.handle);
    turn.wake_next_tick();
}

/// The checks that must see all that a visit has changed.
[[gnu::noinline]] void finish_visit(Turn& turn) {
    if (turn.scene.content.times_fights)
        time_fight(turn, turn.role.is_player() ? is_player_in_fight(turn) : turn.has_enemy());
    if (turn.scene.content.has_until) check_until(turn);
}

} // namespace

Tick decide(Scene& scene, ActorHandle handle) {
    Turn turn(scene, handle);
    if (turn.self.offline) return never;
    if (turn.self.alive()) {
        live(turn);
        if (scene.content.times_fights || scene.content.has_until) finish_visit(turn);
    } else if (turn.role.is_player()) {
        await_respawn(turn);
    } else {
        run_death_cycle(turn);
    }
    return turn.wake;
}

void deliver_notices(Scene& scene) {
    // NOLINTNEXTLINE(modernize-loop-convert): a hit leads to calls for help, which join the queue
    for (std::size_t next = 0; next < scene.notices.size(); ++next) {
        const Notice notice = scene.notices[next];
        const Actor& actor = scene.actor(notice.handle);
        if (notice.kind == Notice::Kind::hurt && notice.other != no_actor) {
            for (const Minions::Minion& minion : scene.minions().of(actor.id))
                scene.notices.push_back({Notice::Kind::master_hurt, minion.handle, notice.other, notice.handle});
        }
        if (!actor.alive()) {
            if (notice.kind == Notice::Kind::died && actor.state != State::none) {
                Turn turn(scene, notice.handle);
                use_entries_for(turn, When::death,
                                notice.other != no_actor && scene.actor(notice.other).can_fight() ? notice.other
                                                                                                  : no_actor);
            }
            if (notice.kind == Notice::Kind::hurt && !actor.role->is_player()) call_for_help(scene, notice);
            continue;
        }
        if (actor.role->is_player()) notify_player(scene, notice);
        else notify_npc(scene, notice);
    }
    scene.notices.clear();
}

} // namespace npcsim
