#pragma once

// A world that the caller steps tick by tick, commands, reads and saves.

#include <memory>
#include <npcsim/types.hpp>
#include <string_view>
#include <variant>

namespace npcsim::api {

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

/// One member of an event. `std::monostate` stands for JSON's null.
struct EventField {
    std::string name{};
    std::variant<std::monostate, bool, std::int64_t, std::string, std::vector<std::int64_t>> value{};
};

/// One line of `--events`.
struct Event {
    std::uint32_t tick = 0;
    std::string scene{};
    std::string kind{};          // "attack", "death"
    std::optional<ActorId> id{}; // none for a scene's own event
    /// The whole line, without its end.
    std::string json{};
    /// Every member of the line, in its order.
    std::vector<EventField> fields{};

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
    std::int64_t hp = 0; // 0: the actor is dead
    std::int64_t max_hp = 0;
    std::optional<ActorId> target{};
};

/// One run of one world. The world is empty at tick 0, and every actor spawns in tick 1.
///
/// A simulation starts no thread, prints nothing, and reads files only in `load`. Use a simulation from one thread at a
/// time; different simulations share nothing. A simulation that was moved from may only be assigned to or destroyed.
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
    /// Runs this command at the start of the next tick. Throws Error, and changes nothing, for a command that a
    /// scenario could not hold.
    void inject(const Command& command);

    /// The last tick that ran.
    [[nodiscard]] std::uint32_t tick() const;
    [[nodiscard]] std::uint32_t tick_ms() const;
    [[nodiscard]] Outcome outcome() const;
    /// The hash of the whole state, as `npcsim run` and recordings give it. Working it out visits every actor.
    [[nodiscard]] std::uint64_t hash() const;
    /// The events of the last `step`, by tick and then by scene.
    [[nodiscard]] std::vector<Event> events() const;
    /// All actors by id, the dead included.
    [[nodiscard]] std::vector<Actor> actors() const;
    [[nodiscard]] std::optional<Actor> actor(ActorId id) const;
    /// The warnings that `load` gave.
    [[nodiscard]] std::vector<std::string> warnings() const;

    /// The settings, maps, scripts and state, and the commands that wait for the next tick.
    [[nodiscard]] std::string save() const;

private:
    struct Impl;
    explicit Simulation(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

} // namespace npcsim::api
