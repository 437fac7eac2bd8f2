#pragma once

// npcsim's whole C++ API. It needs C++17. What is in `npcsim::api` stays in every later release.
//
// Members are only ever added at the end of a struct, with a default that changes nothing, and values at the end
// of an enumeration.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim::api {

/// Something that the caller can put right: a bad file, setting, command, script or saved world.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    ~Error() override;
};

struct Version {
    std::string program; // "0.1.0"
    int recording_format = 0;
    /// Two builds with the same revision give the same hashes.
    int rules_revision = 0;
};

/// Of the library that is running.
Version version();

/// Names one NPC or player throughout the world, and through all its lives.
using ActorId = std::uint32_t;

/// x grows right, and y grows down.
struct Cell {
    int x = 0;
    int y = 0;
};

struct LoadOptions {
    /// As `--tuning`. Later ones win.
    std::vector<std::filesystem::path> tunings{};
    /// As `--set`: "npc.1.hp=200", "npc.*.hp*=1.1", "duration=1h".
    std::vector<std::string> overrides{};
    /// As `--seed`.
    std::optional<std::uint64_t> seed{};
};

enum class Action { move, teleport, attack, cast, stop, resume, logout, login, kill, spawn, visit, script };

/// A scenario's `[[command]]` without its time.
struct Command {
    ActorId id = 0;
    Action action = Action::stop;
    std::optional<Cell> to{};
    std::string scene{};
    std::optional<ActorId> target{};
    std::string skill{};
    std::string script{};
};

/// One line of `--events`.
struct Event {
    std::uint32_t tick = 0;
    std::string scene{};
    std::string kind{};          // "attack", "death"
    std::optional<ActorId> id{}; // none for a scene's own event
    /// The whole line, without its end.
    std::string json{};

    // A field of the line, such as "damage", "reason" or "hit". Nothing if it is absent, null or of another type.
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view field) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view field) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view field) const;
};

/// A copy of what an actor was after the last tick.
struct Actor {
    ActorId id = 0;
    std::string scene{};
    std::string type{}; // the key of its definition: "npc.1001", "players.raid"; or "area", for one that a skill left
    bool is_player = false;
    bool is_online = true;
    std::string state{}; // "idle", "chase"
    Cell cell{};
    std::int64_t hp = 0; // 0: it is dead
    std::int64_t max_hp = 0;
    std::optional<ActorId> target{};
};

enum class Outcome { running, win, lose, timeout };

/// One run of one world. It is empty at tick 0, and everybody is born in tick 1.
///
/// It starts no thread, prints nothing, and reads files only in `load`. Use each from one thread at a time;
/// different ones share nothing. One that was moved from may only be assigned to or destroyed.
class Simulation {
public:
    /// Throws Error, with a line for each fault.
    static Simulation load(const std::filesystem::path& scenario, const LoadOptions& options = {});
    /// Goes on from what `save` gave, in this release or an earlier one. It needs no file. Throws Error.
    static Simulation restore(std::string_view saved);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Runs this many ticks, or as many as are left, and says whether it ran any.
    /// A script that fails throws Error. The world then stands in mid-tick, and whatever would show it throws too.
    bool step(std::uint32_t ticks = 1);
    /// Has the next tick begin with this command. Throws Error, and changes nothing, if a scenario could not have it.
    void inject(const Command& command);

    /// The last tick that ran.
    [[nodiscard]] std::uint32_t tick() const;
    [[nodiscard]] std::uint32_t tick_ms() const;
    [[nodiscard]] Outcome outcome() const;
    /// Of the whole state, as `npcsim run` and recordings have it. It visits every actor.
    [[nodiscard]] std::uint64_t hash() const;
    /// Those of the last `step`, by tick and then by scene.
    [[nodiscard]] std::vector<Event> events() const;
    /// By id, with the dead.
    [[nodiscard]] std::vector<Actor> actors() const;
    [[nodiscard]] std::optional<Actor> actor(ActorId id) const;
    /// What `load` found doubtful.
    [[nodiscard]] std::vector<std::string> warnings() const;

    /// The settings, maps, scripts and state, and the commands that wait for the next tick.
    [[nodiscard]] std::string save() const;

private:
    struct Impl;
    explicit Simulation(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

} // namespace npcsim::api
