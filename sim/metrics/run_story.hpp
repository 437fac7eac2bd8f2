#pragma once

// What `--why lose` keeps of one run: who died first and to what, and how the fight stood at some moments before.

#include "metrics/meter.hpp"

#include <deque>
#include <optional>

namespace npcsim {

struct RunStory {
    struct Death {
        std::string who{};
        std::string killer{}; // empty for a death by a command or of old age
        std::string skill{};
        std::int64_t time_ms = 0;
        /// {"damage", who, skill} and {"healing"} over the victim's last seconds, and {"victim" or "killer", status}.
        Figures recap{};
    };

    /// `lose` if a trigger said so. Where no trigger can, it is also `lose` if a player died and the run was not won.
    Outcome outcome = Outcome::timeout;
    std::int64_t end_ms = 0;
    std::optional<Death> first_death;
    /// In millionths of a percent, when the boss last fought.
    std::optional<std::int64_t> boss_hp;
    /// The meter at each checkpoint. The checkpoints are at the same times in every run, each about a fifth later than
    /// the one before. They have the boss's HP too, as the figure `hp_percent`.
    std::vector<Figures> checkpoints;
    /// How many of them came before the first death, or else before the end.
    std::size_t checkpoints_before_death = 0;
    Figures at_end;
};

inline constexpr std::int64_t recap_ms = 10'000;
inline constexpr const char* hp_percent_figure = "hp_percent";

/// Whether a trigger of the scenario can lose the run.
bool can_be_lost(const Content& content);

/// Follows one run, beside a meter.
class StoryWriter {
public:
    StoryWriter(const Content& content, Meter& meter);

    /// The latest tick at which the next segment may end.
    [[nodiscard]] Tick next_stop(const World& world) const;
    /// Takes each event after the meter has.
    void add(const Event& event);
    /// Call this once the segment's events have been added.
    void end_segment(const World& world);
    RunStory finish(const World& world);

private:
    [[nodiscard]] Tick next_checkpoint() const;
    [[nodiscard]] Figures standing(const World& world) const;
    void note_first_death(const Event& death);
    void note_statuses(const char* whose, std::uint32_t subject, const std::vector<Name>& statuses);
    void follow_boss(const World& world);

    const Content& content_;
    Meter& meter_;
    const Role* boss_;
    std::vector<ActorId> boss_ids_;
    bool boss_was_fighting_ = false;
    bool boss_has_fought_ = false;
    /// Until the first death: what has lately happened to players.
    std::deque<Event> recent_;
    RunStory story_;
};

} // namespace npcsim
