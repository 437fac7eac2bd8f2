#include "study/stats/sensitivity.hpp"

#include "study/stats/statistics.hpp"

#include <algorithm>
#include <map>

namespace npcsim {
namespace {

/// The points of a sweep that have one value of a key.
struct Level {
    struct Point {
        double mean = 0;
        std::int64_t missing = 0;
    };

    Value value;
    /// The points at which the metric has a value, by the values of the other keys.
    std::map<std::string, Point> points{};
    double mean = 0; // over the shared points
};

struct SweptKey {
    std::vector<Level> levels;
    std::map<std::string, std::size_t> indices; // in `levels`, by value
    std::int64_t points = 0;
};

std::map<std::string, SweptKey> levels_by_key(const Results& results, const std::string& metric) {
    std::map<std::string, SweptKey> keys;
    for (const Variant& variant : results.variants) {
        const std::optional<std::size_t> i = variant.find(metric);
        const std::optional<double> mean = i ? mean_of(variant.samples[*i].moments, variant.metrics[*i]) : std::nullopt;
        for (const Value::Member& setting : variant.point.object()) {
            SweptKey& key = keys[setting.name];
            ++key.points;
            const auto [index, is_new] = key.indices.try_emplace(setting.value.to_toml(), key.levels.size());
            if (is_new) key.levels.push_back({setting.value});
            if (!mean) continue;
            std::string others;
            for (const Value::Member& other : variant.point.object())
                others += &other == &setting ? "" : other.value.to_toml() + '\n';
            key.levels[index->second].points[others] = {*mean, results.done.size() - variant.samples[*i].moments.count};
        }
    }
    return keys;
}

/// Returns the settings of the other keys at which every level has a value. Until there are some, it moves the level
/// with the fewest points to `dropped`.
std::vector<std::string> shared_points(std::vector<Level>& levels, Value::List& dropped) {
    std::map<std::string, std::size_t> counts;
    for (const Level& level : levels) {
        for (const auto& [others, point] : level.points) ++counts[others];
    }
    std::vector<std::string> shared;
    while (!levels.empty()) {
        for (const auto& [others, count] : counts) {
            if (count == levels.size()) shared.push_back(others);
        }
        if (!shared.empty()) break;
        const auto sparsest =
            std::ranges::min_element(levels, {}, [](const Level& level) { return level.points.size(); });
        for (const auto& [others, point] : sparsest->points) --counts[others];
        dropped.push_back(sparsest->value);
        levels.erase(sparsest);
    }
    return shared;
}

/// Returns null if the metric has no value at any point.
Value ranking_of(const std::string& name, SweptKey& key) {
    Value::List dropped;
    const std::vector<std::string> shared = shared_points(key.levels, dropped);
    if (shared.empty()) return {};
    std::int64_t missing = 0;
    Value::List means;
    for (Level& level : key.levels) {
        for (const std::string& others : shared) {
            level.mean += level.points.at(others).mean;
            missing += level.points.at(others).missing;
        }
        level.mean /= static_cast<double>(shared.size());
        means.emplace_back(Value::Object{{"value", level.value}, {"mean", level.mean}});
    }
    const auto [lowest, highest] = std::ranges::minmax_element(key.levels, {}, &Level::mean);
    const std::int64_t points = std::ssize(shared) * std::ssize(key.levels);
    return Value::Object{{"key", name},
                         {"swing", highest->mean - lowest->mean},
                         {"lowest", lowest->mean},
                         {"lowest_at", lowest->value},
                         {"highest", highest->mean},
                         {"highest_at", highest->value},
                         {"points", points},
                         {"left_out", key.points - points},
                         {"values_left_out", dropped},
                         {"missing", missing},
                         {"means", means}};
}

} // namespace

Value::List rank_keys(const Results& results, const std::string& metric) {
    Value::List ranking;
    for (auto& [name, key] : levels_by_key(results, metric)) {
        if (Value ranked = ranking_of(name, key); !ranked.is_null()) ranking.push_back(std::move(ranked));
    }
    std::ranges::stable_sort(ranking, std::greater(), [](const Value& key) { return key["swing"].number(); });
    return ranking;
}

} // namespace npcsim
