#include "ai/bots/player.hpp"

#include "ai/bots/dodging.hpp"
#include "ai/bots/gather.hpp"
#include "ai/bots/heal.hpp"
#include "ai/bots/hunt.hpp"
#include "ai/bots/kite.hpp"
#include "ai/bots/orders.hpp"
#include "ai/bots/roam.hpp"
#include "ai/bots/route.hpp"
#include "ai/bots/stand.hpp"
#include "ai/bots/tank.hpp"
#include "ai/skills/priority.hpp"
#include "rules/pacing/pacing.hpp"

namespace npcsim {
namespace {

template <class... Bots> struct BotList {
    static_assert(sizeof...(Bots) == count_of<Behavior>);

    [[gnu::always_inline]] static void play(Turn& turn) {
        const Behavior behavior = turn.own("behavior", turn.role.players->behavior);
        static_cast<void>(((behavior == Bots::behavior && (Bots::play(turn), true)) || ...));
    }
};

using Bots = BotList<Hunt, Roam, Stand, Kite, Tank, Heal, Gather, Route>;

/// The priority list comes before the bot, since it needs no enemy within `attack_range`.
[[gnu::always_inline]] inline void play_bot(Turn& turn) {
    if (!turn.loadout().priority.empty()) {
        const bool is_in_fight = is_player_in_fight(turn);
        if (turn.scene.content.times_fights) time_fight(turn, is_in_fight);
        if (follow_priority(turn, attackable_target(turn), is_in_fight ? When::fight : When::peace)) return;
    }
    Bots::play(turn);
}

/// Whatever the bot wants to do, the player leaves a danger and then waits at its edge.
void play_with_dodging(Turn& turn) {
    if (dodge(turn)) return;
    std::vector<Step>& steps_taken = turn.walks.steps;
    const std::size_t before = steps_taken.size();
    const Tick step_ready = turn.self.step_ready;
    const std::int32_t remainder = turn.optional_state().remainders.step;
    play_bot(turn);
    const bool is_slow = is_mid_step(turn.scene, turn.handle);
    if (!is_slow && steps_taken.size() == before) return;
    if (!leads_into_danger(turn, is_slow ? turn.optional_state().pacing.step_to : steps_taken.back().to)) return;
    if (is_slow) turn.edit_optional_state().pacing.step_ends = {};
    else steps_taken.pop_back();
    turn.self.step_ready = step_ready;
    if (turn.self.optional_state != 0) turn.scene.edit_optional_state(turn.handle).remainders.step = remainder;
    // A fighter is woken when its enemy moves. Other goals are looked at only when a step is due.
    if (turn.self.state != State::fight) turn.wake_next_tick();
}

} // namespace

void play(Turn& turn) {
    if (is_mid_step(turn.scene, turn.handle)) return notice_conditions(turn);
    if (obey(turn)) return;
    if (turn.stats.dodge_percent > 0) play_with_dodging(turn);
    else play_bot(turn);
}

// If the player died in another scene, `World` carries it home before its respawn is due.
void await_respawn(Turn& turn) {
    if (turn.reached(turn.self.due)) turn.scene.intents.respawns.push_back(turn.handle);
}

void notify_player(Scene& scene, const Notice& notice) {
    if (notice.kind == Notice::Kind::hurt) interrupt_harvest(scene, notice.handle);
    if (notice.kind == Notice::Kind::made_kill && scene.actor(notice.handle).role->loots)
        expect_drops(scene, notice.handle, scene.actor(notice.other));
}

} // namespace npcsim
