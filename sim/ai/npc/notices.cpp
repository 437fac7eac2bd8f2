#include "ai/npc/notices.hpp"

#include "rules/hate/sides.hpp"

namespace npcsim {
namespace {

void consider_flight(Scene& scene, ActorHandle handle) {
    const Actor& self = scene.actor(handle);
    const Trace trace = scene.trace(self);
    const std::int64_t percent = trace.setting(self.role->npc->key, "flee_percent", self.role->flee_percent);
    if (!self.has_hp_below(percent) || scene.cold_state(handle).has_fled) return;
    if (trace.setting(self.role->ai->key, "flees", self.role->ai->flees))
        scene.edit_cold_state(handle).wants_to_flee = true;
}

void answer_call(Scene& scene, const Notice& call, Reason reason) {
    const Actor& attacker = scene.actor(call.other);
    const KeyedList<HateEntry>& hate = scene.combat_lists(call.handle).hate;
    const bool was_at_peace = hate.empty();
    if (hate.find(attacker.id) != nullptr || !is_fightable(scene, scene.actor(call.handle), attacker)) return;
    if (try_add_hate(scene, call.handle, call.other, 1) && was_at_peace)
        scene.edit_optional_state(call.handle).tactics.alarm = reason;
}

} // namespace

void call_for_help(Scene& scene, const Notice& hurt) {
    const Actor& self = scene.actor(hurt.handle);
    const Profile& ai = *self.role->ai;
    if (hurt.other == no_actor || !scene.trace(self).setting(ai.key, "calls_help", ai.calls_help)) return;
    each_ally(scene, self, self.cell, scene.trace(self).setting(ai.key, "help_radius", ai.help_radius),
              [&](ActorHandle handle, const Actor& ally) {
                  if (handle != hurt.handle && !ally.role->is_player())
                      scene.notices.push_back({Notice::Kind::ally_hurt, handle, hurt.other, hurt.handle});
              });
}

void react_to_notice(Scene& scene, const Notice& notice) {
    const Actor& self = scene.actor(notice.handle);
    const Profile& ai = *self.role->ai;
    const Trace trace = scene.trace(self);
    switch (notice.kind) {
    case Notice::Kind::hurt:
        consider_flight(scene, notice.handle);
        if (scene.optional_state(notice.handle).tactics.alarm != Reason::none)
            scene.edit_optional_state(notice.handle).tactics.alarm = Reason::none;
        call_for_help(scene, notice);
        break;
    case Notice::Kind::ally_hurt:
        if (trace.setting(ai.key, "assist", ai.assist)) answer_call(scene, notice, Reason::ally_hurt);
        break;
    case Notice::Kind::master_hurt:
        if (trace.setting(ai.key, "defends_master", ai.defends_master))
            answer_call(scene, notice, Reason::master_fights);
        break;
    case Notice::Kind::made_kill:
    case Notice::Kind::died: break;
    }
}

} // namespace npcsim
