#pragma once

#include "content/keys.hpp"
#include "core/time.hpp"
#include "core/words.hpp"
#include <vector>

namespace npcsim {

/// The top level of a scenario.
struct RunSettings : Definition {
    std::string name;
    std::int64_t seed = 1;
    Millis duration{60'000};
    std::int32_t tick_ms = 50;
    std::vector<std::string> include; // the loader reads these files, and drops the key

    static void keys(auto& self, auto&& key) {
        key("name", self.name, "A label for reports.");
        key("seed", self.seed, "The seed of every random draw.", Range{0, std::numeric_limits<std::int64_t>::max()});
        key("duration", self.duration, "How long the run lasts.");
        key("tick_ms", self.tick_ms, "The length of a tick.", Range{1, 60'000});
        key("include", self.include, "TOML files whose keys count as this file's. Its own keys replace theirs.");
    }
};

enum class DamageRule : std::uint8_t { subtract, ratio };
constexpr auto words_for(DamageRule) { return words("subtract", "ratio"); }

enum class Steps : std::uint8_t { arrive_at_once, arrive_at_end };
constexpr auto words_for(Steps) { return words("arrive_at_once", "arrive_at_end"); }

struct Rules : Definition {
    DamageRule damage = DamageRule::subtract;
    std::int32_t defense_scale = 100;
    std::int32_t aim_limit = 20;
    bool death_all_at_once = false;
    bool reset_credit_at_full_hp = false;
    Period item_life{60'000};
    Period regen{1000};
    Extent screen{13, 19};
    std::int32_t summon_corpse_ticks = 3000;
    std::int32_t ai_budget = 0;
    bool view_traffic = false;
    std::string formulas;
    std::string damage_type;
    bool exact_timers = false;
    Steps steps = Steps::arrive_at_once;
    std::int32_t diagonal_percent = 100;
    bool broken_cast_frees_turn = false;
    Period regen_step;

    static void keys(auto& self, auto&& key) {
        key("damage_type", self.damage_type,
            "The damage type of basic attacks, and of effects that name none. Unset: the rule below.");
        key("exact_timers", self.exact_timers,
            "Whether a repeating timer carries over what rounding to ticks has added to it.");
        key("damage", self.damage, "How defense lowers a roll: roll - defense, or roll * k / (k + defense).");
        key("defense_scale", self.defense_scale, "The k of the ratio rule.", at_least(1));
        key("aim_limit", self.aim_limit, "A gun with this range or more only shells its own cell.", radius_range);
        key("death_all_at_once", self.death_all_at_once, "Run the death cycle up to the wait in one tick.");
        key("reset_credit_at_full_hp", self.reset_credit_at_full_hp,
            "Whether earlier damage stops earning experience once the NPC is back at full HP.");
        key("item_life_ms", self.item_life, "How long a dropped item stays on the ground. 0: for ever.");
        key("regen_ms", self.regen, "How often a wounded actor regains its regen.", at_least(1));
        key("regen_step_ms", self.regen_step,
            "Above 0, a clock with this period counts regen_ms, so the first wait is up to one step shorter.");
        key("steps", self.steps,
            "Whether a walker enters the next cell as a step begins, or only as it ends and cannot act until then.");
        key("diagonal_percent", self.diagonal_percent, "The time of a diagonal step, in percent of a straight one.",
            Range{1, 1000});
        key("broken_cast_frees_turn", self.broken_cast_frees_turn,
            "Whether a cast that damage or an interrupt ends also ends its recover_ms and lock_ms.");
        key("screen", self.screen, "The width and height of a screen, in cells.", Range{1, max_map_side});
        key("summon_corpse_ticks", self.summon_corpse_ticks,
            "How long a summon's corpse stays, unless its wave is over.");
        key("ai_budget", self.ai_budget, "The most NPC decisions that take effect in one scene and tick. 0: no limit.");
        key("view_traffic", self.view_traffic, "Count the messages that a server would send to its players.");
        key("formulas", self.formulas, "A script with the functions hit and damage, or one of them.");
    }
};

} // namespace npcsim
