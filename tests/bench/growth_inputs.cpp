#include "growth.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <cmath>

namespace npcsim::bench {
namespace {

constexpr int block_side = 16;

constexpr const char* monster_and_hero = R"(
duration = '20s'
npc.1 = { hp = 300, attack_min = 5, attack_max = 9 }
players.hero = { count = 0, behavior = 'hunt', hp = 5000, attack_min = 30, attack_max = 50, respawn_ms = 3000 }
)";

Job tuned(std::string toml, std::string changes) {
    return scenario(std::move(toml))
        .with("t.toml", std::move(changes))
        .by({"run", "s.toml", "--tuning", "t.toml", "--threads", "1"});
}

} // namespace

Job&& Job::with(std::string name, std::string bytes) && {
    files.emplace_back(std::move(name), std::move(bytes));
    return std::move(*this);
}

Job&& Job::after(Words setup_command) && {
    setup.push_back(std::move(setup_command));
    return std::move(*this);
}

Job&& Job::by(Words words, int expected_exit_code) && {
    command = std::move(words);
    exit_code = expected_exit_code;
    return std::move(*this);
}

int side_for(int count) { return static_cast<int>(std::ceil(std::sqrt(count))) * block_side; }

std::string each(int count, std::string_view text) {
    const int per_row = side_for(count) / block_side;
    const auto centre = [](int block) { return std::to_string(block * block_side + block_side / 2); };
    std::string all;
    for (int i = 0; i < count; ++i) {
        std::string copy(text);
        boost::replace_all(copy, "$i", std::to_string(i + 1));
        boost::replace_all(copy, "$h", std::to_string(i));
        boost::replace_all(copy, "$x", centre(i % per_row));
        boost::replace_all(copy, "$y", centre(i / per_row));
        boost::replace_all(copy, "$X", std::to_string((i % per_row + 1) * block_side - 1));
        all += copy;
    }
    return all;
}

Job scenario(std::string toml) { return Job{}.with("s.toml", std::move(toml)); }

Job field(int monsters, std::string changes) {
    constexpr int cells_each = 50;
    const auto side = static_cast<int>(std::sqrt(monsters * cells_each));
    const std::string spread = fmt::format("at = [{0}, {0}], spread = {0}", side / 2);
    boost::replace_all(changes, "$field", spread);
    boost::replace_all(changes, "$n", std::to_string(monsters));
    boost::replace_all(changes, "$q", std::to_string(monsters / 4));
    return tuned(fmt::format("{0}scene.a.size = {1}\n"
                             "spawn.m = {{ id = 1000000, npc = 1, count = {2}, respawn_ms = 3000, {4} }}\n"
                             "players.p = {{ id = 1, base = 'hero', count = {3}, {4} }}\n",
                             monster_and_hero, side, monsters, monsters / 4, spread),
                 std::move(changes));
}

Job camps(int count, std::string_view camp, std::string changes) {
    return tuned(fmt::format("{}scene.a.size = {}\n{}", monster_and_hero, side_for(count), each(count, camp)),
                 std::move(changes));
}

std::string text_map(int side, bool (*is_wall)(int x, int y)) {
    std::string map = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) map += is_wall(x, y) ? '@' : '.';
        map += '\n';
    }
    return map;
}

} // namespace npcsim::bench
