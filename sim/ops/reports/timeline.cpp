// Sums events into steps of time and squares of the map, and writes the sums as page data.

#include "ops/reports/timeline.hpp"

namespace npcsim {

void Timeline::HeatMaps::add(Layer layer, Cell cell) {
    ++layers[layer][{cell.x / square, cell.y / square}];
    ++incidents;
}

void Timeline::extend_to(Tick tick) {
    constexpr std::uint32_t max_steps = 128;
    last_ = std::max(last_, tick);
    for (; last_.n / step_ticks_ >= max_steps; step_ticks_ *= 2) {
        std::vector<Sums> halved((steps_.size() + 1) / 2);
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            for (std::size_t series = 0; series < series_count; ++series)
                halved[step / 2][series] = saturating_add(halved[step / 2][series], steps_[step][series]);
        }
        steps_ = std::move(halved);
    }
    steps_.resize((last_.n + step_ticks_ - 1) / step_ticks_);
}

void Timeline::add(const Event& event, const Content& content, HeatMaps& heat) {
    const auto is_player = [&](std::uint32_t subject) {
        return subject < content.subjects.size() && content.subjects[subject]->is_player();
    };
    const auto count = [&](Series series, std::int64_t amount) {
        std::int64_t& sum = steps_[(event.tick.n - 1) / step_ticks_][series];
        sum = saturating_add(sum, amount);
    };
    if (event.kind == EventKind::attack) {
        if (is_player(event.subject)) count(damage_dealt, event.amount);
        else if (is_player(event.other_subject)) count(damage_taken, event.amount);
    } else if (event.kind == EventKind::state && (event.reason == Reason::leashed || event.reason == Reason::gave_up ||
                                                  event.reason == Reason::pursuit_timeout)) {
        count(leashes, 1);
    } else if (event.kind == EventKind::shell) {
        count(shells, 1);
        heat.add(shell_layer, event.cell);
    } else if (event.kind == EventKind::death && is_player(event.subject)) {
        count(player_deaths, 1);
        heat.add(player_death_layer, event.cell);
    } else if (event.kind == EventKind::death && event.other != ActorId::none) {
        // A death without a killer is left out, because areas die in that way when they expire.
        heat.add(npc_death_layer, event.cell);
        if (!is_player(event.other_subject)) return;
        count(kills, 1);
        ++kill_ticks_[event.amount];
    }
}

void Timeline::add(const World& world) {
    constexpr int max_squares = 64;
    tick_ms_ = world.content().run.tick_ms;
    extend_to(world.now());
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        const Scene& scene = world.scene(index);
        HeatMaps& heat = heat_[scene.plan.row];
        heat.square = (std::max(scene.grid.width(), scene.grid.height()) + max_squares - 1) / max_squares;
        for (const Event& event : scene.events) add(event, world.content(), heat);
    }
}

std::int64_t Timeline::incidents_in(const std::string& scene) const {
    return heat_.contains(scene) ? heat_.at(scene).incidents : 0;
}

Value Timeline::to_tree(const std::vector<std::string>& scenes) const {
    constexpr auto series_names = words("kills", "player_deaths", "damage_dealt", "damage_taken", "leashes", "shells");
    Value over_time;
    for (std::size_t series = 0; series < series_count; ++series) {
        Value::List sums;
        for (const Sums& step : steps_) sums.emplace_back(step[series]);
        over_time.add(std::string(series_names[series]), std::move(sums));
    }
    Value::List heat_maps;
    for (const std::string& scene : scenes) {
        if (!heat_.contains(scene)) continue;
        Value::List layers;
        for (const auto& layer : heat_.at(scene).layers) {
            Value::List squares;
            squares.reserve(layer.size());
            for (const auto& [at, count] : layer) squares.emplace_back(Value::List{at.first, at.second, count});
            layers.emplace_back(std::move(squares));
        }
        heat_maps.emplace_back(Value::Object{{"scene", scene}, {"square", heat_.at(scene).square}, {"layers", layers}});
    }
    Value::List kill_times;
    for (const auto& [ticks, count] : kill_ticks_) kill_times.emplace_back(Value::List{ticks * tick_ms_, count});
    return Value::Object{{"step_ms", step_ticks_ * tick_ms_},
                         {"last_ms", last_.n * tick_ms_},
                         {"over_time", std::move(over_time)},
                         {"heat", std::move(heat_maps)},
                         {"kill_times", std::move(kill_times)}};
}

std::vector<std::string> eventful_scenes(const Content& content, std::span<const Timeline> timelines) {
    constexpr std::size_t max_scenes_shown = 12;
    std::multimap<std::int64_t, std::string, std::greater<>> ranked;
    for (const ScenePlan& scene : content.scenes) {
        std::int64_t incidents = 0;
        for (const Timeline& timeline : timelines) incidents += timeline.incidents_in(scene.row);
        if (incidents > 0) ranked.emplace(incidents, scene.row);
    }
    std::vector<std::string> scenes;
    for (const auto& [incidents, name] : ranked) {
        if (scenes.size() < max_scenes_shown) scenes.push_back(name);
    }
    return scenes;
}

} // namespace npcsim
