#pragma once

// Counts the messages that a server would send to keep each player's nine screens up to date. The counter only
// observes: it is not part of the state, and runs only with `rules.view_traffic`.

#include "world/scene.hpp"

#include <bit>
#include <optional>
#include <span>

namespace npcsim {

enum class Message : std::uint8_t { enter, leave, move, turn, attack, hp, death };
constexpr auto words_for(Message) { return words("enter", "leave", "move", "turn", "attack", "hp", "death"); }

/// What a message is about.
enum class MessageTopic : std::uint8_t { npc, player, item };
constexpr auto words_for(MessageTopic) { return words("npc", "player", "item"); }

/// What one player was sent in one tick.
struct PlayerTraffic {
    Tick tick;
    ActorId player = ActorId::none;
    std::uint32_t subject = 0;
    std::array<std::uint32_t, count_of<Message>> by_message{};
    std::array<std::uint32_t, count_of<MessageTopic>> by_topic{};
    std::uint32_t packets = 0;
};

class ViewTraffic {
public:
    /// Compares the scene with how it was one tick ago. `events` are this tick's events.
    void observe(const Scene& scene, std::span<const Event> events);

    /// Continues from the traffic of the scene that `scene` was restored from. The state alone does not say what
    /// clients were last shown: an actor that has just died is still on their screens.
    void take_over_from(const ViewTraffic& old, const Scene& old_scene, const Scene& scene);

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
        MessageTopic topic = MessageTopic::npc;
        ActorHandle handle = no_actor;
        std::optional<Cell> before;
        std::optional<Cell> after;
        std::array<std::uint32_t, count_of<Message>> messages{};
    };

    /// Some of the updates, by the screens that they are on before and after the tick.
    class UpdatesByScreen {
    public:
        void rebuild(const std::vector<ViewUpdate>& updates, Extent screen, bool only_changes);
        /// Calls `visit(update)` once for each update that starts or ends in either view.
        void each_in(const std::vector<ViewUpdate>& updates, const Rect& one, const Rect& other, auto&& visit) const;

    private:
        /// An entry in a hash table with chains.
        struct Entry {
            Cell screen;
            bool is_of_end = false;
            std::uint32_t update = 0;
            std::uint32_t next = 0;
        };

        [[nodiscard]] Cell screen_of(Cell cell) const { return cell_at(cell.x / screen_.x, cell.y / screen_.y); }
        [[nodiscard]] std::size_t bucket_of(Cell screen) const {
            return mix(std::bit_cast<std::uint32_t>(screen)) & (heads_.size() - 1);
        }

        Extent screen_;
        std::vector<std::uint32_t> heads_;
        std::vector<Entry> entries_; // the first is unused, so that 0 ends a chain
    };

    void gather_actors(const Scene& scene, std::span<const Event> events);
    void gather_items(const Scene& scene);
    void send_updates(const Scene& scene, ActorHandle player, std::optional<Cell> old_view);

    std::vector<ClientView> client_views_; // by handle
    std::vector<std::pair<Items::Place, Cell>> items_;
    std::vector<ViewUpdate> updates_; // for every actor, by handle, and then for every item
    UpdatesByScreen changes_;
    /// Only a player whose view moves needs the unchanged actors and items too, so this is built on demand.
    UpdatesByScreen everything_;
    bool has_everything_ = false;
};

} // namespace npcsim
