#include "formats/binary/bare_world.hpp"

#include "formats/io/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

constexpr int site_side = 16;
constexpr int hunter_attack_ms = 500;
constexpr int hits_to_kill_the_toughest = 5;
constexpr int seconds_under_the_worst_crowd = 20;

std::string scene_name(const BareWorld& world) {
    const std::string stem = world.pos.stem().string();
    return stem.empty() || stem == "*" || stem.starts_with('@') || !is_utf8(stem) ? "world" : stem;
}

/// A block of the map with refresh points in it.
struct Site {
    Value at; // the cell of one of those points
    std::int64_t monsters = 0;
    std::int64_t damage_a_second = 0;
};

/// What the binary files hold, as far as it matters for choosing the field and the hunters.
struct Survey {
    std::map<std::pair<std::int64_t, std::int64_t>, Site> sites;
    std::int64_t monsters = 0;
    std::int64_t highest_hp = 1;
    Extent reach;

    /// The most damage a second that the monsters of one site and its eight neighbours could deal together.
    [[nodiscard]] std::int64_t worst_damage_a_second() const {
        std::int64_t worst = 0;
        for (const auto& [block, site] : sites) {
            std::int64_t damage = 0;
            for (const Cell step :
                 {Cell{}, steps[0], steps[1], steps[2], steps[3], steps[4], steps[5], steps[6], steps[7]}) {
                const auto near = sites.find({block.first + step.x, block.second + step.y});
                if (near != sites.end()) damage += near->second.damage_a_second;
            }
            worst = std::max(worst, damage);
        }
        return worst;
    }
};

Survey survey(const Settings& settings) {
    Survey found;
    const Settings::Rows& types = settings.rows("npc");
    for (const auto& [name, point] : settings.rows("spawn")) {
        const Value& at = point.value("at");
        const auto x = static_cast<std::int32_t>(at.list()[0].integer());
        const auto y = static_cast<std::int32_t>(at.list()[1].integer());
        found.reach = {std::max(found.reach.x, x), std::max(found.reach.y, y)};
        const auto type = types.find(point.value("npc").to_toml());
        if (type == types.end()) continue; // `build_scenario` reports the unknown type
        Site& site = found.sites.try_emplace({x / site_side, y / site_side}, Site{at}).first->second;
        ++site.monsters;
        site.damage_a_second += type->second.value("attack_max").integer();
        ++found.monsters;
        found.highest_hp = std::max(found.highest_hp, type->second.value("hp").integer());
    }
    return found;
}

Value hunter_stats(const Survey& found) {
    const std::int64_t hit = (found.highest_hp + hits_to_kill_the_toughest - 1) / hits_to_kill_the_toughest;
    const std::int64_t wanted_hp =
        std::max<std::int64_t>(found.worst_damage_a_second() * seconds_under_the_worst_crowd, 1000);
    const std::int64_t hp = std::min<std::int64_t>(wanted_hp, max_number);
    return Value::Object{
        {"behavior", "hunt"}, {"hp", hp},
        {"regen", hp / 100},  {"defense", wanted_hp > hp ? max_number : 0}, // defense makes up for capped HP
        {"attack_min", hit},  {"attack_max", hit + hit / 2},
        {"attack_range", 2},  {"attack_ms", hunter_attack_ms},
        {"alert_radius", 20}, {"walk_ms", 200},
        {"run_ms", 150},      {"respawn_ms", 5000},
        {"spread", 3}};
}

/// Makes one group of hunters for each site, the most crowded site first. Every other group has the first as its base,
/// so one `--set` changes them all.
Value hunter_groups(const Survey& found, std::int64_t hunters) {
    std::vector<Site> sites;
    sites.reserve(found.sites.size());
    for (const auto& [block, site] : found.sites) sites.push_back(site);
    if (sites.empty()) sites.push_back({Value::List{0, 0}});
    std::stable_sort(sites.begin(), sites.end(), [](const Site& a, const Site& b) { return a.monsters > b.monsters; });
    const std::int64_t used = std::min(hunters, std::ssize(sites));

    Value groups = Value::Object{};
    for (std::int64_t i = 0; i < used; ++i) {
        Value group = i == 0 ? hunter_stats(found) : Value(Value::Object{{"base", "hunters"}});
        group.add("at", sites[static_cast<std::size_t>(i)].at)
            .add("count", hunters / used + (i < hunters % used ? 1 : 0));
        groups.add(i == 0 ? "hunters" : fmt::format("hunters_{}", i + 1), std::move(group));
    }
    return groups;
}

} // namespace

Value bare_scenario(const BareWorld& world) {
    Value dict = Value::Object{{"file", world.dict.string()}};
    if (world.dict_options.record_size) dict.add("record_size", *world.dict_options.record_size);
    if (world.dict_options.name_bytes) dict.add("name_bytes", *world.dict_options.name_bytes);
    if (world.dict_options.encoding) dict.add("encoding", word(*world.dict_options.encoding));
    Value scene = Value::Object{{"pos", world.pos.string()}, {"pos_interval", world.pos_interval}};
    if (!world.map.empty()) scene.add("map", world.map.string());
    return Value::Object{{"name", scene_name(world)},
                         {"tables", Value::Object{{"dict", dict}}},
                         {"scene", Value::Object{{scene_name(world), scene}}}};
}

Value generated_settings(const BareWorld& world, const Settings& settings, std::vector<std::string>& notes) {
    const Survey found = survey(settings);
    Value tree = Value::Object{};
    if (world.map.empty()) {
        constexpr int margin = 32;
        const int width = std::min(found.reach.x + margin, max_map_side);
        const int height = std::min(found.reach.y + margin, max_map_side);
        tree.add("scene", Value::Object{{scene_name(world), Value::Object{{"size", Value::List{width, height}}}}});
        notes.push_back(fmt::format("there is no --map, so the field is open, {} × {}", width, height));
    }
    const std::int64_t hunters = world.players.value_or(std::clamp<std::int64_t>(found.monsters / 30, 1, 2000));
    tree.add("players", hunter_groups(found, hunters));
    if (!world.players) {
        notes.push_back(fmt::format("added {} hunters (players.hunters) at the refresh points, made to match the "
                                    "monsters; --players N sets how many",
                                    hunters));
    }
    return tree;
}

} // namespace npcsim
