#include "settings/link/builder.hpp"
#include "settings/lint/design_review.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// The timers that run again and again, and so set a rate.
bool sets_a_rate(const Key& key) {
    return key.name == "attack_ms" || key.name == "walk_ms" || key.name == "run_ms" || key.name == "recover_ms" ||
           key.name == "regen_ms" || key.name == "cooldown_ms" || key.name == "every_ms" || key.name == "warmup_ms" ||
           key.name == "channel_ms";
}

/// Returns 0 for a formula, unless it is an actor's key and so has one result.
std::int64_t ms_in(const Content& content, const Table& table, const std::string& row, const Key& key,
                   const Value& value) {
    if (!value.is<std::string>()) return value.integer();
    const Loadout* loadout = table.name == "npc"       ? &find_row(content.npc_types, row)->loadout
                             : table.name == "players" ? &find_row(content.player_groups, row)->loadout
                                                       : nullptr;
    const auto slot =
        std::find_if(content.slots.begin(), content.slots.end(), [&](const Slot& one) { return one.key == key.name; });
    return loadout != nullptr && slot != content.slots.end()
               ? static_cast<std::int64_t>(loadout->sheet.values[slot - content.slots.begin()])
               : 0;
}

struct RoundedTimer {
    std::string path;
    Origin origin;
    std::int64_t rows = 0;
};

} // namespace

// Rows with the same rounded timer share a warning, since a thousand refresh points with one interval need one fix.
void review_timers(const Scenario& scenario, Diagnostics& diagnostics) {
    const Content& content = *scenario.content;
    const auto in_whole_ticks = [&](std::int64_t ms) {
        return std::int64_t{content.ticks(Millis{ms}).n} * content.run.tick_ms;
    };
    std::map<std::tuple<std::string, const Key*, std::int64_t>, RoundedTimer> found;
    for (const Table& table : all_tables()) {
        for (const Key& key : table.keys) {
            if (!key.name.ends_with("_ms") || key.name == "tick_ms") continue;
            const bool default_counts = key.name == "walk_ms" || key.name == "run_ms" || key.name == "attack_ms";
            for (const auto& [name, row] : scenario.settings.rows(table)) {
                const Value& value = scenario.settings.effective(table, row, key);
                if (value.is_null() || (row.find(key.name) == nullptr && !default_counts)) continue;
                const std::int64_t ms = ms_in(content, table, name, key, value);
                if (ms == 0 || (sets_a_rate(key) && content.rules.exact_timers && ms >= content.run.tick_ms)) continue;
                if ((in_whole_ticks(ms) - ms) * (sets_a_rate(key) ? 50 : 10) <= ms) continue;
                ++found
                      .try_emplace({table.name, &key, ms},
                                   RoundedTimer{table.path_of(name, key.name), row.origin_of(key.name)})
                      .first->second.rows;
            }
        }
    }
    for (const auto& [what, one] : found) {
        const auto& [table, key, ms] = what;
        const int percent = (in_whole_ticks(ms) - ms) * 10 > ms ? 10 : 2;
        const bool can_be_exact = sets_a_rate(*key) && ms >= content.run.tick_ms;
        diagnostics.warn(fmt::format("timers are rounded by over {}%", percent), one.origin,
                         fmt::format("{} is {}{}, which the tick rounds up to {}, over {}% more. Use a multiple of "
                                     "tick_ms ({}), or lower that.{}",
                                     one.path, ms, one.rows > 1 ? fmt::format(" (one of {} such rows)", one.rows) : "",
                                     in_whole_ticks(ms), percent, content.run.tick_ms,
                                     can_be_exact ? " Or set rules.exact_timers = true." : ""));
    }
}

} // namespace npcsim
