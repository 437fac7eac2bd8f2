#include "study/stats/sensitivity.hpp"

#include "study/stats/statistics.hpp"

#include <algorithm>
#include <map>

namespace npcsim {
namespace {

struct Level {
    Value value;
    double sum = 0;
    int points = 0;

    [[nodiscard]] double mean() const { return sum / points; }
};

} // namespace

Value::List rank_keys(const Results& results, const std::string& metric) {
    std::map<std::string, std::vector<Level>> levels_by_key;
    std::map<std::pair<std::string_view, std::string>, std::size_t> level_indices; // by key and value
    for (const Variant& variant : results.variants) {
        const std::optional<std::size_t> i = variant.find(metric);
        const std::optional<double> mean = i ? mean_of(variant.samples[*i].moments, variant.metrics[*i]) : std::nullopt;
        if (!mean) continue;
        for (const Value::Member& setting : variant.point.object()) {
            std::vector<Level>& levels = levels_by_key[setting.name];
            const auto [index, is_new] =
                level_indices.try_emplace({setting.name, setting.value.to_toml()}, levels.size());
            Level& level = is_new ? levels.emplace_back(Level{setting.value}) : levels[index->second];
            level.sum += *mean;
            ++level.points;
        }
    }
    Value::List ranking;
    for (const auto& [key, levels] : levels_by_key) {
        const auto [lowest, highest] = std::minmax_element(
            levels.begin(), levels.end(), [](const Level& a, const Level& b) { return a.mean() < b.mean(); });
        ranking.emplace_back(Value::Object{{"key", key},
                                           {"swing", highest->mean() - lowest->mean()},
                                           {"lowest", lowest->mean()},
                                           {"lowest_at", lowest->value},
                                           {"highest", highest->mean()},
                                           {"highest_at", highest->value}});
    }
    std::stable_sort(ranking.begin(), ranking.end(),
                     [](const Value& a, const Value& b) { return a["swing"].number() > b["swing"].number(); });
    return ranking;
}

} // namespace npcsim
