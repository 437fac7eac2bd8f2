#pragma once

#include "content/status.hpp"
#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

/// Who applied a status, and how. For damage and healing over time, this decides the credit and the hate.
struct EffectSource {
    ActorId id = ActorId::none;
    Name skill = Name::none; // kept only if the status's effects read the skill, or earn hate at its rate
    bool past_life = false;  // the source has respawned since

    bool operator==(const EffectSource&) const = default;
};

/// A status on an actor. It is active while `until` is in the future.
struct StatusInstance {
    static constexpr RecordKind record_kind = RecordKind::status;

    Name key = Name::none; // the status's name, plus `number`
    Tick since;
    Tick until;
    std::uint32_t stacks = 0;
    std::uint32_t pulses = 0;
    /// The `EffectSource` of the latest application. It owns all of the status that no `StatusShare` claims.
    ActorId source = ActorId::none;
    Name skill = Name::none;
    bool past_life = false;
    std::uint32_t number = 0; // tells apart the instances of a `per_source` status
    std::int32_t absorb = 0;  // what is left of a shield
    // These hold what a formula came to. They are 0 where the key is a plain number.
    std::int32_t percent = 0;
    std::int32_t period_ms = 0;
    std::int32_t max_stacks = 0;

    [[nodiscard]] Name status() const { return Name{static_cast<std::uint32_t>(key) - number}; }
    [[nodiscard]] std::uint32_t most_stacks(const Status& of) const {
        return static_cast<std::uint32_t>(
            std::clamp(of.max_stacks.formula != nullptr ? max_stacks : of.max_stacks.constant, 1, 100));
    }
    [[nodiscard]] bool is_passive() const { return until == never; }

    static void fields(auto& self, auto&& field) {
        field(0, "since", self.since);
        field(1, "until", self.until);
        field(2, "stacks", self.stacks);
        field(3, "pulses", self.pulses);
        field(4, "source", self.source);
        field(5, "skill", self.skill);
        field(6, "past_life", self.past_life);
        field(7, "number", self.number);
        field(8, "absorb", self.absorb);
        field(9, "percent", self.percent);
        field(10, "period_ms", self.period_ms);
        field(11, "max_stacks", self.max_stacks);
    }
};

/// The part of a damage or heal status that an earlier source applied, before another source stacked or extended it.
/// A status with a single source has no shares.
struct StatusShare {
    static constexpr RecordKind record_kind = RecordKind::status_share;

    std::uint32_t key = 0; // rises with each new share, so the oldest comes first
    Name status = Name::none;
    std::uint32_t stacks = 0; // with `stacking = "stack"`: the source's stacks
    Tick until;               // with `stacking = "extend"`: when the source's time ends, and the next share's begins
    ActorId source = ActorId::none;
    Name skill = Name::none;
    bool past_life = false;

    static void fields(auto& self, auto&& field) {
        field(0, "status", self.status);
        field(1, "stacks", self.stacks);
        field(2, "until", self.until);
        field(3, "source", self.source);
        field(4, "skill", self.skill);
        field(5, "past_life", self.past_life);
    }
};

constexpr Name numbered(Name name, std::uint32_t number) { return Name{static_cast<std::uint32_t>(name) + number}; }

/// What the formula of a status's modifier came to when the status was last applied.
struct ModifierOperand {
    static constexpr RecordKind record_kind = RecordKind::modifier;

    Name key = Name::none; // the modifier's name, plus the instance's number
    Name instance = Name::none;
    std::int64_t millionths = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "status", self.instance);
        field(1, "millionths", self.millionths);
    }
};

/// A key or a stat that differs from its type's because of statuses. It follows from the statuses, and is state so that
/// diffs and `inspect` can name it.
struct ModifiedStat {
    static constexpr RecordKind record_kind = RecordKind::stat;

    Name key = Name::none;
    std::int64_t value = 0;
    std::int32_t millionths = 0; // what follows the decimal point
    Name word = Name::none;      // instead of those two, for a stat with `values`
    bool modified = false;

    static void fields(auto& self, auto&& field) {
        field(0, "value", self.value);
        field(1, "millionths", self.millionths);
        field(2, "word", self.word);
        field(3, "modified", self.modified);
    }
};

/// An intent to end a status early.
struct StatusEnd {
    ActorHandle bearer = no_actor;
    Name instance = Name::none;
};

} // namespace npcsim
