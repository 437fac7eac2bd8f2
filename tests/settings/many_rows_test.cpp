#include "core/dice.hpp"
#include "core/error.hpp"
#include "settings/name_index.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

#include <algorithm>

namespace npcsim::testing::many_rows_test {
namespace {

Scenario loaded(const std::string& toml) {
    Diagnostics diagnostics;
    return scenario_of({"scene.s.size = 9\n" + toml}, {}, diagnostics);
}

} // namespace

TEST_CASE("an edit is an insertion or a deletion or a replacement or a swap of neighbours") {
    CHECK(edit_distance("kitten", "sitting") == 3);
    CHECK(edit_distance("raduis", "radius") == 1);
    CHECK(edit_distance("", "wolf") == 4);
    CHECK(edit_distance("wolf", "") == 4);
    CHECK(edit_distance("ca", "abc") == 3); // a swapped pair is not edited again
}

TEST_CASE("the index of names finds what a comparison with every name finds") {
    Rolls rolls(7);
    const auto random_name = [&] {
        std::string name;
        for (int length = rolls.between(0, 8); length > 0; --length) name += "abc"[rolls.below(3)];
        return name;
    };
    for (int round = 0; round < 40; ++round) {
        Texts names(rolls.index(60));
        std::generate(names.begin(), names.end(), random_name);
        const NameIndex index(names);
        for (std::size_t query = 0; query < 20; ++query) {
            const std::string name = random_name();
            const std::size_t max_edits = query % 6;
            std::optional<std::string_view> expected;
            std::size_t limit = max_edits + 1;
            for (const std::string& known : names) {
                if (known == name || edit_distance(name, known) >= limit) continue;
                limit = edit_distance(name, known);
                expected = known;
            }
            CHECK(index.nearest(name, max_edits) == expected);
        }
    }
}

TEST_CASE("a chain of bases may have 64 links and no more") {
    std::string toml = "players.p0 = { at = [1, 1], hp = 7 }\n";
    for (int i = 1; i <= 64; ++i) toml += fmt::format("players.p{}.base = 'p{}'\n", i, i - 1);
    const Scenario scenario = loaded(toml);
    for (const PlayerGroup& group : scenario.content->player_groups) CHECK(group.stats.hp == 7);
    CHECK_THROWS_WITH(loaded(toml + "players.p65.base = 'p64'"),
                      NPCSIM_CONTAINS("p65.base leads round in a circle, or through over 64 rows"));
}

TEST_CASE("an empty base ends the chain even in a row whose name is empty") {
    CHECK(loaded("players.'' = { base = '', at = [1, 1] }").content->actor_count() == 1);
}

TEST_CASE("a row that finds no room for its ids is refused and loads once it has an id") {
    // These rows leave gaps of under 5,000,000 in the range from which names draw their ids.
    std::string toml = "npc.1 = {}\n";
    for (int i = 0; i <= 202; ++i)
        toml += fmt::format("spawn.{} = {{ npc = 1, at = [1, 1] }}\n", 1'000'000'000 + i * 5'000'000);
    toml += "[spawn.horde]\nnpc = 1\nat = [1, 1]\ncount = 5000000\n";
    CHECK_THROWS_WITH(loaded(toml), NPCSIM_CONTAINS("spawn.horde.id is missing, and no 5000000 consecutive ids"));
    CHECK(loaded(toml + "id = 1").content->actor_count() == 5'000'203);
}

TEST_CASE("a row that has a tag twice gets a relative change once") {
    CHECK(loaded("npc.1.tags = ['a', 'a']\nnpc.'@a'.hp = '*2'").content->npc_types[0].stats.hp == 200);
}

} // namespace npcsim::testing::many_rows_test
