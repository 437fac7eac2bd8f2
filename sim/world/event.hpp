#pragma once

#include "world/actor.hpp"

#include <functional>
#include <span>

namespace npcsim {

/// Recordings hold the numbers, so new kinds go at the end.
enum class EventKind : std::uint8_t {
    spawn,
    move,
    state,
    attack,
    shell,
    death,
    drop,
    announce,
    recycle,
    exp,
    pickup,
    refusal,
    heal,
    status,
    warmup,
    area,
    summon,
    visit,
    gather,
    trigger,
    wave,
    outcome,
    delay,
    fizzle,
    interrupt,
    cast,
    overheal,
    absorb,
    resource,
    status_end,
    blast,
    cone,
    fight,
};

constexpr auto words_for(EventKind) {
    return words("spawn", "move", "state", "attack", "shell", "death", "drop", "announce", "recycle", "exp", "pickup",
                 "refusal", "heal", "status", "warmup", "area", "summon", "visit", "gather", "trigger", "wave",
                 "outcome", "delay", "fizzle", "interrupt", "cast", "overheal", "absorb", "resource", "status_end",
                 "blast", "cone", "fight");
}

/// The notes that only add detail for a meter or the viewer. `explain` and `diff` leave them out too.
constexpr bool is_meter_note(EventKind kind) { return kind >= EventKind::cast && kind <= EventKind::fight; }

/// Notes feed the metrics, but are neither written by `--events` nor counted as events.
constexpr bool is_note(EventKind kind) {
    return kind == EventKind::exp || kind == EventKind::pickup || kind == EventKind::refusal ||
           kind == EventKind::delay || is_meter_note(kind);
}

/// Something that happened to actor `id`. The meaning of the shared members depends on the kind:
///
///   attack    other: victim   name: skill   amount: damage   flag: the attack hit
///             detail: the outcome, unless it is a plain hit or miss   extra: the damage absorbed
///   shell     cell            name: skill   flag: the shell hit somebody
///   death     other: killer   amount: ticks since the first hit   flag: the victim had attacked
///   drop      cell            name: item    amount: count   detail: attribute
///   announce  amount: minutes to the respawn   flag: announces a death, not a respawn
///   exp       other: earner   amount
///   pickup    name: item      amount: count
///   heal      other: healed   name: skill or status   amount
///   status    other: source   name: status  amount: stacks
///   warmup    other: target   name: skill   cell
///   fizzle    other: target   name: skill   reason
///   area      other: the area name: skill   cell
///   summon    other: summoned name: skill
///   visit, gather   other: the NPC
///   delay     amount: the ticks for which the AI budget deferred a decision
///   interrupt other: the caster   name: the skill that has ended   detail: the skill or status that ended it
///   cast      other: target   name: skill. It marks the beginning of each use, except of a basic attack.
///             flag: the skill is a placeholder
///   overheal  other: healed   name: skill or status   amount: the healing beyond full HP
///   absorb    other: bearer   name: the shield, whose source is `id`   amount
///   resource  name: skill or status   detail: resource   amount: the change   extra: the gain beyond a full pool
///             flag: the change is a cost   reason: `regeneration`, or none
///   status_end  other: source   name: status
///   blast     name: skill   cell: the centre of the cells that it catches   amount: their radius
///             extra: the ticks until it lands. A gun leaves the note out if its `shell` and the settings say as much.
///   cone      name: skill   cell: the direction of the cone that is cut from the blast   amount: its degrees
///   fight     flag: the actor's fight begins, and does not end   amount: the ticks until the actor can attack
///
/// These kinds belong to the scene, and have no `id`:
///
///   trigger   name
///   wave      amount: the wave's number
///   outcome   flag: the run is won
struct Event {
    static constexpr std::uint32_t no_subject = 0xffff'ffff;

    Tick tick{};
    EventKind kind = EventKind::spawn;
    State from = State::none;
    State to = State::none;
    Reason reason = Reason::none;
    ActorId id = ActorId::none;
    ActorId other = ActorId::none;
    Cell cell{};
    Name name = Name::none;
    std::int64_t amount = 0;
    bool flag = false;
    Name detail = Name::none;
    std::int32_t extra = 0;

    /// The rows in the metrics that `id` and `other` count for. What a player's pet does counts for the player.
    /// For a spawn, `other_subject` is the row of the actor's owner, and for a drop that of the killer.
    std::uint32_t subject = no_subject;
    std::uint32_t other_subject = no_subject;
    std::uint32_t gun_subject = no_subject; // for an attack by a gun: the gun's own row

    static void fields(auto& self, auto&& field) {
        field(0, "x", self.cell.x);
        field(1, "y", self.cell.y);
        field(2, "from", self.from);
        field(3, "to", self.to);
        field(4, "reason", self.reason);
        field(5, "other", self.other);
        field(6, "name", self.name);
        field(7, "amount", self.amount);
        field(8, "flag", self.flag);
        field(9, "detail", self.detail);
        field(10, "extra", self.extra);
    }
};

/// Receives a batch of a scene's events while they are still in the CPU cache. It gets no moves, which are most of the
/// events and which no metric reads. Several threads may call it at once.
using EventSink = std::function<void(std::span<const Event>)>;

} // namespace npcsim
