#pragma once

// Deterministic random numbers. No generator has state that lasts, so one draw never shifts another.

#include "core/arithmetic.hpp"
#include "core/ids.hpp"

#include <array>
#include <cstdint>

namespace npcsim {

/// What a random draw is for. The numbers are permanent, because each one seeds the draws made for its purpose.
enum class Purpose : std::uint8_t {
    spawn_cell = 1,
    spawn_idle = 2,
    wander = 3,
    skill = 4,
    hit = 5,
    damage = 6,
    aim = 7,
    killer = 8,
    loot = 9,
    roam = 10,
    attribute = 11,
    dodge = 12,
    script = 13,
    formula = 14,
    clock = 15,
};

/// SplitMix64's finaliser: a bijection in which each input bit flips about half of the output bits.
constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// The geometric distribution (the number of failures before the first success), as a table that one draw looks up.
class FailureRun {
public:
    constexpr FailureRun(std::uint32_t successes, std::uint32_t out_of) {
        std::uint64_t all_failed = ~std::uint64_t{0};
        for (std::uint32_t& limit : more_than_) {
            all_failed = all_failed / out_of * (out_of - successes);
            limit = static_cast<std::uint32_t>(all_failed >> 32);
        }
        more_than_.back() = 0;
        for (std::uint32_t top = 0; top < at_least_.size(); ++top) {
            at_least_[top] = static_cast<std::uint8_t>(count_from(0, top << 24 | 0xff'ffff));
        }
    }

    [[nodiscard]] constexpr std::uint32_t length(std::uint32_t draw) const {
        return count_from(at_least_[draw >> 24], draw);
    }

private:
    [[nodiscard]] constexpr std::uint32_t count_from(std::uint32_t failures, std::uint32_t draw) const {
        while (draw < more_than_[failures]) ++failures;
        return failures;
    }

    std::array<std::uint32_t, 256> more_than_{}; // entry k: the chance, in 2^32, of more than k failures
    std::array<std::uint8_t, 256> at_least_{};   // by the top byte of a draw: the entry where the search starts
};

/// A stream of random draws for one actor, purpose and occasion. Make one draw per statement, because compilers
/// evaluate arguments in different orders.
class Rolls {
public:
    explicit constexpr Rolls(std::uint64_t key) : key_(key) {}

    /// An independent stream for one of several things on the same occasion, such as a victim or a drop group.
    [[nodiscard]] constexpr Rolls about(std::uint32_t subject) const { return Rolls(mix(key_ ^ subject)); }

    /// Uniform in 0..bound-1. The draw is scaled by multiplication, so a nearby bound gives a nearby result.
    constexpr std::int64_t below(std::int64_t bound) {
        return static_cast<std::int64_t>(UnsignedWide{next()} * static_cast<std::uint64_t>(bound) >> 64);
    }
    constexpr int between(int low, int high) { return static_cast<int>(low + below(std::int64_t{high} - low + 1)); }
    constexpr std::size_t index(std::size_t size) {
        return static_cast<std::size_t>(below(static_cast<std::int64_t>(size)));
    }
    constexpr std::uint32_t failures(const FailureRun& run) {
        return run.length(static_cast<std::uint32_t>(next() >> 32));
    }

private:
    constexpr std::uint64_t next() { return mix(key_ += 0x9e3779b97f4a7c15); }

    std::uint64_t key_;
};

/// All of a run's randomness. A draw is a pure function of the seed, the actor, the purpose and the occasion.
class Dice {
public:
    explicit constexpr Dice(std::uint64_t seed) : key_(mix(seed + 0x9e3779b97f4a7c15)) {}

    [[nodiscard]] constexpr Rolls rolls(ActorId actor, Purpose purpose, std::uint64_t occasion) const {
        const std::uint64_t who = std::uint64_t{number_of(actor)} << 8 | static_cast<std::uint8_t>(purpose);
        return Rolls(mix(mix(key_ + who) ^ occasion));
    }

private:
    std::uint64_t key_;
};

} // namespace npcsim
