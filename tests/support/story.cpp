#include "support/story.hpp"

#include "formats/io/toml.hpp"
#include "metrics/metrics.hpp"
#include "rules/resources/resources.hpp"
#include "settings/schema/layer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace npcsim::testing {
namespace {

constexpr const char* cast = R"(
npc.1 = { hp = 100, attack_min = 10, attack_max = 10, alert_radius = 6, wander_radius = 0, pursue_radius = 20 }
spawn.wolf = { id = 100, npc = 1, scene = "yard", at = [4, 4] }
players.bait = { id = 1, scene = "yard", at = [9, 4], hp = 1000000 }
)";

std::string scene_toml_for(const Drawing& drawing) {
    if (drawing.empty()) return "scene.yard.size = 40";
    std::string toml = "scene.yard.map = '0'\n";
    for (std::size_t y = 0; y < drawing.size(); ++y) {
        if (const std::size_t x = drawing[y].find('w'); x != std::string::npos)
            toml += fmt::format("spawn.wolf.at = [{}, {}]\n", x, y);
        if (const std::size_t x = drawing[y].find('b'); x != std::string::npos)
            toml += fmt::format("players.bait.at = [{}, {}]\n", x, y);
    }
    return toml;
}

ActorId id_of(int id) { return ActorId{static_cast<std::uint32_t>(id)}; }

template <class Pick> auto collect(const std::vector<Event>& events, Pick pick) {
    std::vector<decltype(pick(Event{}))> picked;
    picked.reserve(events.size());
    for (const Event& event : events) picked.push_back(pick(event));
    return picked;
}

} // namespace

Grid draw(const Drawing& drawing) {
    BitPlane open(static_cast<int>(drawing.front().size()), static_cast<int>(drawing.size()));
    for (int y = 0; y < open.height(); ++y) {
        for (int x = 0; x < open.width(); ++x) {
            if (drawing[y].at(x) != '#') open.set(x, y);
        }
    }
    return Grid(std::move(open));
}

Scenario scenario_of(const Texts& layers, const std::vector<Drawing>& maps, Diagnostics& diagnostics) {
    Settings settings;
    for (const std::string& toml : layers) {
        const Origin origin = Origin::of("story.toml");
        apply_layer(settings, layer_from_tree(parse_toml(toml, origin), origin, diagnostics), diagnostics);
    }
    MapSet grids;
    for (const Drawing& drawing : maps) {
        if (!drawing.empty()) grids.emplace(std::to_string(grids.size()), std::make_shared<Grid>(draw(drawing)));
    }
    return build_scenario(std::move(settings), std::move(grids), diagnostics);
}

Story::Story(const std::string& toml, const Drawing& drawing)
    : scenario(scenario_of({cast, scene_toml_for(drawing), toml}, {drawing}, diagnostics)),
      world_(*scenario.content, scenario.content->run.seed, {.tracking = Tracking::hashes}),
      paranoid_check_(*scenario.content, world_.seed(), Schedule::events), tally_(*scenario.content) {}

Story& Story::run_to(std::uint32_t tick) {
    world_.advance_to(Tick{tick});
    paranoid_check_.check(world_);
    tally_.add(world_);
    for (std::size_t i = 0; i < world_.scene_count(); ++i)
        events_.insert(events_.end(), world_.scene(i).events.begin(), world_.scene(i).events.end());
    std::stable_sort(events_.begin(), events_.end(), [](const Event& a, const Event& b) { return a.tick < b.tick; });
    return *this;
}

const Scene& Story::scene_of(int id) const {
    for (std::size_t i = 0; i < world_.scene_count(); ++i) {
        if (world_.scene(i).find(id_of(id)) != no_actor) return world_.scene(i);
    }
    throw std::out_of_range(fmt::format("actor {} is in no scene", id));
}

const Actor& Story::actor(int id) const { return scene_of(id).actor(scene_of(id).find(id_of(id))); }

std::int64_t Story::hate(int id, int enemy) const {
    const HateEntry* entry = scene_of(id).combat_lists(scene_of(id).find(id_of(id))).hate.find(id_of(enemy));
    return entry != nullptr ? entry->hate : -1;
}

std::int64_t Story::resource(int id, const std::string& name) const {
    return amount_of(scene_of(id), scene_of(id).find(id_of(id)), *scenario.content->named<Resource>(name_of(name)));
}

Value Story::metric(const std::string& name) const {
    const Value metrics = metrics_of(tally_);
    for (const auto& [known, value] : metrics.object()) {
        if (known == name) return value;
    }
    throw std::out_of_range("there is no metric " + name);
}

std::vector<Event> Story::events(EventKind kind, int id) const {
    std::vector<Event> found;
    std::copy_if(events_.begin(), events_.end(), std::back_inserter(found),
                 [&](const Event& event) { return event.kind == kind && event.id == id_of(id); });
    return found;
}

Numbers Story::ticks(EventKind kind, int id) const {
    return collect(events(kind, id), [](const Event& event) { return std::int64_t{event.tick.n}; });
}
Numbers Story::amounts(EventKind kind, int id) const {
    return collect(events(kind, id), [](const Event& event) { return event.amount; });
}
Numbers Story::others(EventKind kind, int id) const {
    return collect(events(kind, id), [](const Event& event) { return encode_field(event.other) - 1; });
}
Cells Story::cells(EventKind kind, int id) const {
    return collect(events(kind, id), [](const Event& event) { return event.cell; });
}

Texts Story::names(EventKind kind, int id) const {
    return collect(events(kind, id), [&](const Event& event) {
        return event.name == Name::none ? "" : scenario.content->names.at(event.name);
    });
}

Texts Story::states(int id) const {
    return collect(events(EventKind::state, id), [](const Event& event) {
        return fmt::format("{} {} {}", event.tick.n, word(event.to), word(event.reason));
    });
}

Texts Story::fizzles(int id) const {
    return collect(events(EventKind::fizzle, id),
                   [](const Event& event) { return fmt::format("{} {}", event.tick.n, word(event.reason)); });
}

std::string action_at(int ms, const std::string& action) {
    return fmt::format("\ntrigger.at{0} = {{ scene = 'yard', when = [{{ condition = 'time', time = '{0}ms' }}], then = "
                       "[{{ action = {1} }}] }}\n",
                       ms, action);
}

std::string commands(const Texts& entries) {
    std::string toml = "\ncommand = [\n";
    for (const std::string& entry : entries) {
        std::istringstream words(entry);
        std::string time;
        std::string id;
        std::string action;
        std::string rest;
        std::getline(words >> time >> id >> action, rest);
        toml += fmt::format("{{ time = '{}ms', id = {}, action = '{}'{}{} }},\n", time, id, action,
                            rest.empty() ? "" : ",", rest);
    }
    return toml + "]\n";
}

bool is_likely(std::size_t count, std::size_t trials, double chance) {
    const double expected = static_cast<double>(trials) * chance;
    return std::abs(static_cast<double>(count) - expected) <= 4 * std::sqrt(expected * (1 - chance));
}

} // namespace npcsim::testing
