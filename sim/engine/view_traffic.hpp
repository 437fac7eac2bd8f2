#pragma once

// Counts the messages that a server would send to keep each player's nine screens up to date. The counter only
// observes: it is not part of the state, and runs only with `rules.view_traffic`.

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
    /// Compares the scene with how it was one tick ago. `events` are this tick's events.
    void observe(const Scene& scene, std::span<const Event> events);

    /// The caller clears these two. `active_screens` holds, for each tick, the number of screens that any player sees.
    std::vector<PlayerTraffic> player_traffic;
    std::vector<std::uint32_t> active_screens;

private:
    /// An actor as clients know it.
    struct ClientView {
        std::optional<Cell> cell; // unset if the actor is not shown
        std::optional<Cell> view; // the centre of the view, only for a player that is online
        std::int32_t hp = 0;
        Direction facing = 0;
    };

    /// What has happened to an actor or an item in this tick.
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

    std::vector<ClientView> client_views_; // by handle
    std::vector<std::pair<Items::Place, Cell>> items_;
    std::vector<ViewUpdate> updates_; // for every actor and item
    std::vector<ViewUpdate> changed_; // the updates in which something changed
};

} // namespace npcsim
