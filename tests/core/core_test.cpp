#include "core/dice.hpp"
#include "core/digest.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"
#include "world/state_records.hpp"

#include <cmath>
#include <set>

namespace npcsim::testing::core_test {
namespace {

struct OldRecord {
    int hp = 0;
    static void fields(auto& self, auto&& field) { field(0, "hp", self.hp); }
};

struct NewRecord {
    int hp = 0;
    ActorId master = ActorId::none;
    static void fields(auto& self, auto&& field) {
        field(0, "hp", self.hp);
        field(7, "master", self.master);
    }
};

} // namespace

TEST_CASE("a timer fires in the first tick at least its length later and never in the same tick") {
    CHECK(timer_ticks(Millis{0}, Millis{50}).n == 1);
    CHECK(timer_ticks(Millis{50}, Millis{50}).n == 1);
    CHECK(timer_ticks(Millis{51}, Millis{50}).n == 2);
    CHECK(timer_ticks(Millis{1000}, Millis{30}).n == 34);
    CHECK(Tick{4'000'000'000} + Ticks{2'000'000'000} == never);
}

TEST_CASE("arithmetic saturates instead of wrapping") {
    CHECK(scale(7, 150, 100) == 10);
    CHECK(scale(std::int64_t{1} << 45, std::int64_t{1} << 30, std::int64_t{1} << 31) == std::int64_t{1} << 44);
    // Each factor fits 32 bits, but the product does not fit 63.
    CHECK(scale(0xffff'ffff, 0xffff'0000, std::int64_t{1} << 16) == std::int64_t{0xffff'ffff} * 0xffff);
    CHECK(scale(max_amount, 1'000'000, 1) == max_amount);
    CHECK(saturating_add(max_amount, max_amount) == max_amount);
}

TEST_CASE("the mixer is SplitMix64's") {
    // The generator's first two outputs from seed 0, as published with it.
    CHECK(mix(0x9e3779b97f4a7c15) == 0xe220a8397b1dcdaf);
    CHECK(mix(0x9e3779b97f4a7c15 * 2) == 0x6e789e6aa1b965f4);
}

TEST_CASE("a draw depends on the seed and the actor and the purpose and the occasion") {
    const auto first = [](std::uint64_t seed, std::uint32_t actor, Purpose purpose, std::uint64_t occasion) {
        return Dice(seed).rolls(ActorId{actor}, purpose, occasion).below(max_amount);
    };
    const std::set draws{first(1, 1, Purpose::hit, 1), first(2, 1, Purpose::hit, 1), first(1, 2, Purpose::hit, 1),
                         first(1, 1, Purpose::aim, 1), first(1, 1, Purpose::hit, 2)};
    CHECK(draws.size() == 5);
}

TEST_CASE("a slightly different range gives a slightly different roll") {
    for (std::uint64_t hit = 0; hit < 1000; ++hit) {
        const int narrow = Dice(1).rolls(ActorId{1}, Purpose::damage, hit).between(100, 200);
        const int wide = Dice(1).rolls(ActorId{1}, Purpose::damage, hit).between(100, 203);
        REQUIRE(wide >= narrow);
        REQUIRE(wide <= narrow + 3);
    }
}

TEST_CASE("a run of failed chances is geometric") {
    constexpr FailureRun run(11, 101);
    constexpr std::size_t trials = 200'000;
    std::array<std::size_t, 256> counts{};
    for (std::size_t i = 0; i < trials; ++i) ++counts.at(Dice(5).rolls(ActorId{1}, Purpose::wander, i).failures(run));
    for (int failures = 0; failures < 40; ++failures) {
        CHECK(is_likely(counts.at(failures), trials, std::pow(90.0 / 101, failures) * 11 / 101));
    }
}

TEST_CASE("a new field at its default leaves a digest alone") {
    const RecordAddress address{1, ActorId{2}, 3, 4};
    CHECK(digest(address, OldRecord{5}) == digest(address, NewRecord{5}));
    CHECK(digest(address, OldRecord{5}) != digest(address, NewRecord{5, ActorId{0}}));
    CHECK(digest(address, NewRecord{}) == 0);
}

TEST_CASE("a digest is XXH3 of the documented bytes") {
    const std::array<unsigned char, 24> bytes{3, 1, 0, 0, 0,    0, 0, 0, 4, 0, 0, 0,
                                              2, 0, 0, 0, 0x0a, 0, 0, 0, 0, 0, 0, 7};
    CHECK(digest({1, ActorId{2}, 3, 4}, NewRecord{0, ActorId{9}}) == XXH3_64bits(bytes.data(), bytes.size()));
}

TEST_CASE("a swap between twins does not cancel out") {
    const auto sum = [](int first_hp, int second_hp) {
        return digest({1, ActorId{1}, 0, 0}, OldRecord{first_hp}) + digest({1, ActorId{2}, 0, 0}, OldRecord{second_hp});
    };
    CHECK(sum(10, 20) != sum(20, 10));
}

TEST_CASE("every record lists its tags in rising order") {
    const auto check = []<class Record>(const Record&) {
        const std::vector<FieldInfo> fields = describe_fields<Record>();
        for (std::size_t i = 1; i < fields.size(); ++i) CHECK(fields[i - 1].tag < fields[i].tag);
        CHECK(fields.back().tag < max_fields);
        CHECK(values_of(Record{}) == FieldValues{});
    };
    each_record_kind(check);
    check(Event{});
}

} // namespace npcsim::testing::core_test
