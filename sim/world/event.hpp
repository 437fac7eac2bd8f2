#pragma once

#include "world/actor.hpp"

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
};

constexpr auto words_for(EventKind) {
    return words("spawn", "move", "state", "attack", "shell", "death", "drop", "announce", "recycle", "exp", "pickup",
                 "refusal");
}

/// Notes feed the metrics, but are neither written by `--events` nor counted as events.
constexpr bool is_note(EventKind kind) {
    return kind == EventKind::exp || kind == EventKind::pickup || kind == EventKind::refusal;
}

/// Something that happened to actor `id`. What the shared members mean depends on the kind:
///
///   attack    other: victim   name: skill   amount: damage   flag: it hit
///   shell     cell            name: skill   flag: it hits somebody
///   death     other: killer   amount: ticks since first struck   flag: it had struck a blow
///   drop      cell            name: item    amount: count
///   announce  amount: minutes to go         flag: of a death, not a respawn
///   exp       other: earner   amount
///   pickup    name: item      amount: count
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
    }
};

} // namespace npcsim
