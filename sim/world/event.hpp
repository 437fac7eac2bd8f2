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
};

constexpr auto words_for(EventKind) {
    return words("spawn", "move", "state", "attack", "shell", "death", "drop", "announce", "recycle", "exp", "pickup",
                 "refusal", "heal", "status", "warmup", "area", "summon", "visit", "gather", "trigger", "wave",
                 "outcome", "delay");
}

/// Notes feed the metrics, but are neither written by `--events` nor counted as events.
constexpr bool is_note(EventKind kind) {
    return kind == EventKind::exp || kind == EventKind::pickup || kind == EventKind::refusal ||
           kind == EventKind::delay;
}

/// Something that happened to actor `id`. What the shared members mean depends on the kind:
///
///   attack    other: victim   name: skill   amount: damage   flag: it hit
///   shell     cell            name: skill   flag: it hits somebody
///   death     other: killer   amount: ticks since first struck   flag: it had struck a blow
///   drop      cell            name: item    amount: count   detail: attribute
///   announce  amount: minutes to go         flag: of a death, not a respawn
///   exp       other: earner   amount
///   pickup    name: item      amount: count
///   heal      other: healed   name: skill or status   amount
///   status    other: source   name: status  amount: stacks
///   warmup    other: target   name: skill   cell
///   area      other: the area name: skill   cell
///   summon    other: summoned name: skill
///   visit, gather   other: the NPC
///   delay     amount: the ticks that the AI budget held a decision back
///
/// These are a scene's own, with no `id`:
///
///   trigger   name
///   wave      amount: its number
///   outcome   flag: it is a win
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
    bool by_gun = false; // this and the subjects are only for the metrics
    Name detail = Name::none;

    std::uint32_t subject = no_subject; // the rows of `id` and `other` in the metrics
    std::uint32_t other_subject = no_subject;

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
    }
};

/// Takes some of a scene's events while they are still in the cache. Several threads may call it at once.
using EventSink = std::function<void(std::span<const Event>)>;

} // namespace npcsim
