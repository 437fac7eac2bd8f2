#include "ai/player.hpp"

#include "ai/bots/hunt.hpp"
#include "ai/bots/orders.hpp"
#include "ai/bots/roam.hpp"
#include "ai/bots/stand.hpp"

namespace npcsim {
namespace {

template <class... Bots> struct BotList {
    static void play(Behavior behavior, Turn& turn) {
        static_cast<void>(((behavior == Bots::behavior && (Bots::play(turn), true)) || ...));
    }
};

using Bots = BotList<Hunt, Roam, Stand>;

} // namespace

void play(Turn& turn) {
    if (!obey(turn)) Bots::play(turn.own("behavior", turn.role.players->behavior), turn);
}

// One that died in another scene is carried home by the world before its time is up.
void await_respawn(Turn& turn) {
    if (turn.reached(turn.self.due)) turn.scene.intents.births.push_back(turn.slot);
}

void tell_player(Scene& scene, const Notice& notice) {
    if (notice.kind == Notice::Kind::made_kill && scene.actor(notice.slot).role->players->behavior == Behavior::hunt) {
        Hunt::hear_kill(scene, notice.slot, scene.actor(notice.other));
    }
}

} // namespace npcsim
