#include "ai/decide.hpp"

#include "ai/engagement.hpp"
#include "ai/machine.hpp"
#include "ai/player.hpp"
#include "ai/upkeep.hpp"

namespace npcsim {
namespace {

bool life_is_up(Turn& turn) {
    return turn.stats.life && turn.details().expires && turn.reached(turn.details().expires);
}

void regenerate(Turn& turn) {
    if (!turn.self.regen_due || !turn.reached(turn.self.regen_due)) return;
    const Rules& rules = turn.scene.content.rules;
    turn.trace.setting(rules.key, "regen_ms", rules.regen.ms);
    turn.self.regen_due = turn.after(rules.regen.ticks);
    turn.scene.intents.recoveries.push_back({turn.slot, turn.own("regen", turn.stats.regen)});
}

void live(Turn& turn) {
    if (life_is_up(turn)) {
        turn.scene.intents.expiries.push_back(turn.slot);
        return;
    }
    regenerate(turn);
    if (turn.self.extras != 0 && !keep_up(turn)) return renew_if_helpless(turn);
    const ActorId old_target = turn.self.target;
    if (turn.role.is_player()) play(turn);
    else run_machine(turn);
    if (turn.self.target != old_target) turn.scene.intents.new_targets.push_back(turn.slot);
}

} // namespace

Tick decide(Scene& scene, Slot slot) {
    Turn turn(scene, slot);
    if (turn.self.offline) return never;
    if (turn.self.alive()) live(turn);
    else if (turn.role.is_player()) await_respawn(turn);
    else run_death_cycle(turn);
    return turn.wake;
}

void deliver_notices(Scene& scene) {
    // NOLINTNEXTLINE(modernize-loop-convert): a blow leads to calls, which join the queue
    for (std::size_t next = 0; next < scene.notices.size(); ++next) {
        const Notice notice = scene.notices[next];
        const Actor& actor = scene.actor(notice.slot);
        if (notice.kind == Notice::Kind::hurt) {
            for (const Retinue::Servant& servant : scene.retinue().of(actor.id))
                scene.notices.push_back({Notice::Kind::master_hurt, servant.slot, notice.other, notice.slot});
        }
        if (!actor.alive()) {
            if (notice.kind == Notice::Kind::hurt && !actor.role->is_player()) call_for_help(scene, notice);
            continue;
        }
        if (actor.role->is_player()) tell_player(scene, notice);
        else tell_npc(scene, notice);
    }
    scene.notices.clear();
}

} // namespace npcsim
