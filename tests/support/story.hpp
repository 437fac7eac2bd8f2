#pragma once

#include "metrics/tally.hpp"
#include "replay/paranoid_check.hpp"
#include "settings/link/scenario.hpp"

#include <string>
#include <vector>

namespace npcsim::testing {

using Drawing = std::vector<std::string>;
using Numbers = std::vector<std::int64_t>;
using Texts = std::vector<std::string>;
using Cells = std::vector<Cell>;

/// '#' is blocked, and all else is open.
Grid draw(const Drawing& drawing);

/// A scenario from layers of TOML. `maps` are named "0", "1" and so on.
Scenario scenario_of(const Texts& layers, const std::vector<Drawing>& maps, Diagnostics& diagnostics);

inline constexpr int bait = 1;
inline constexpr int wolf = 100;

/// A tiny world for a test. Unless the test's TOML says otherwise, it is a 40 × 40 yard with two actors:
///  - the wolf (spawn.wolf of npc.1) at (4, 4): 100 HP, a bite of 10 a second, sight 6, leash 20, 4 ticks a
///    step at a run, and no wandering;
///  - the bait (players.bait) at (9, 4): it stands, has a million HP and no attack, and also runs at 4 ticks.
/// In a drawing, 'w' and 'b' place the two. Every story also runs under --paranoid.
class Story {
public:
    explicit Story(const std::string& toml = "", const Drawing& drawing = {});

    Story& run_to(std::uint32_t tick);

    [[nodiscard]] const Actor& actor(int id) const;
    [[nodiscard]] const Scene& scene_of(int id) const;
    /// The hate of `id` for `enemy`, or -1 if that enemy is not on the list.
    [[nodiscard]] std::int64_t hate(int id, int enemy) const;
    [[nodiscard]] std::int64_t resource(int id, const std::string& name) const;
    [[nodiscard]] Value metric(const std::string& name) const;

    /// An actor's events of one kind so far.
    [[nodiscard]] std::vector<Event> events(EventKind kind, int id) const;
    [[nodiscard]] Numbers ticks(EventKind kind, int id) const;
    [[nodiscard]] Numbers amounts(EventKind kind, int id) const;
    [[nodiscard]] Numbers others(EventKind kind, int id) const;
    [[nodiscard]] Cells cells(EventKind kind, int id) const;
    /// The skill or item of each event, which is empty for the basic attack.
    [[nodiscard]] Texts names(EventKind kind, int id) const;
    /// An actor's fizzles, each as "tick reason".
    [[nodiscard]] Texts fizzles(int id) const;
    /// An actor's changes of state, each as "tick state reason".
    [[nodiscard]] Texts states(int id) const;

    Diagnostics diagnostics;
    const Scenario scenario;

private:
    World world_;
    ParanoidCheck paranoid_check_;
    Tally tally_;
    std::vector<Event> events_;
};

/// `command = [...]` from entries such as "1000 1 move to = [3, 4]": milliseconds, id, action, and the rest.
std::string commands(const Texts& entries);

/// A trigger that applies one action, such as "'despawn', id = 100", at the end of the tick at `ms`.
std::string action_at(int ms, const std::string& action);

/// Whether `count` of `trials` is within four standard deviations of `chance`.
bool is_likely(std::size_t count, std::size_t trials, double chance);

} // namespace npcsim::testing
