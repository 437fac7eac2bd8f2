#pragma once

// What a server would send to keep each player's nine screens up to date. This only watches: it is no part of the
// state, and runs only with `rules.view_traffic`.

#include "world/scene.hpp"

#include <optional>
#include <span>

namespace npcsim {

enum class Message : std::uint8_t { enter, leave, move, turn, attack, hp, death };
constexpr auto words_for(Message) { return words("enter", "leave", "move", "turn", "attack", "hp", "death"); }

/// What a message is about.
enum class Topic : std::uint8_t { npc, player, item };
constexpr auto words_for(Topic) { return words("npc", "player", "item"); }

/// What one player was sent in one tick.
struct PlayerTraffic {
    Tick tick;
    ActorId player = ActorId::none;
    std::uint32_t subject = 0;
    std::array<std::uint32_t, count_of<Message>> by_message{};
    std::array<std::uint32_t, count_of<Topic>> by_topic{};
    std::uint32_t packets = 0;
};

class ViewTraffic {
public:
    /// Compares the scene with how it was a tick ago. `events` are this tick's.
    void observe(const Scene& scene, std::span<const Event> events);

    /// These two are the caller's to clear. The second has the screens that any player sees, for each tick.
    std::vector<PlayerTraffic> player_traffic;
    std::vector<std::uint32_t> active_screens;

private:
    /// An actor as clients know it.
    struct ClientView {
        std::optional<Cell> cell; // unset: it is not shown
        std::optional<Cell> view; // only for a player that is online
        std::int32_t hp = 0;
        Direction facing = 0;
    };

    /// What has become of an actor or an item in this tick.
    struct ViewUpdate {
        Topic topic = Topic::npc;
        ActorHandle handle = no_actor;
        std::optional<Cell> before;
        std::optional<Cell> after;
        std::array<std::uint32_t, count_of<Message>> messages{};
    };

    void gather_actors(const Scene& scene, std::span<const Event> events);
    void gather_items(const Scene& scene);
    void send_updates(const Scene& scene, ActorHandle player, std::optional<Cell> old_view);

    std::vector<ClientView> client_views_; // by slot
    std::vector<std::pair<Items::Place, Cell>> items_;
    std::vector<ViewUpdate> updates_; // of everything
    std::vector<ViewUpdate> changed_; // of what changed
};

} // namespace npcsim
