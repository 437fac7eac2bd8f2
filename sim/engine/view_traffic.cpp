#include "engine/view_traffic.hpp"

#include "space/sight.hpp"

namespace npcsim {
namespace {

Rect view_from(const Scene& scene, std::optional<Cell> cell) {
    return cell ? nine_screens(*cell, scene.content.rules.screen.x, scene.content.rules.screen.y) : Rect{};
}

std::uint32_t count_screens(const Scene& scene, const std::vector<ActorHandle>& viewers) {
    const Extent screen = scene.content.rules.screen;
    std::vector<std::pair<int, int>> seen;
    for (const ActorHandle handle : viewers) {
        const Rect view = view_from(scene, scene.actor(handle).cell).cut_to(scene.grid.bounds());
        for (int y = view.top; y <= view.bottom; y += screen.y) {
            for (int x = view.left; x <= view.right; x += screen.x) seen.emplace_back(x, y);
        }
    }
    std::sort(seen.begin(), seen.end());
    return static_cast<std::uint32_t>(std::unique(seen.begin(), seen.end()) - seen.begin());
}

} // namespace

void ViewTraffic::UpdatesByScreen::rebuild(const std::vector<ViewUpdate>& updates, Extent screen, bool only_changes) {
    screen_ = screen;
    entries_.resize(1);
    for (std::uint32_t i = 0; i < updates.size(); ++i) {
        const ViewUpdate& update = updates[i];
        const bool has_moved = update.before != update.after;
        if (only_changes && !has_moved && update.messages == ViewUpdate{}.messages) continue;
        if (update.before) entries_.push_back({screen_of(*update.before), false, i});
        if (update.after && has_moved) entries_.push_back({screen_of(*update.after), true, i});
    }
    heads_.assign(std::bit_ceil(entries_.size()), 0);
    for (std::uint32_t i = 1; i < entries_.size(); ++i)
        entries_[i].next = std::exchange(heads_[bucket_of(entries_[i].screen)], i);
}

void ViewTraffic::UpdatesByScreen::each_in(const std::vector<ViewUpdate>& updates, const Rect& one, const Rect& other,
                                           auto&& visit) const {
    const auto visit_screen = [&](Cell screen) {
        for (std::uint32_t i = heads_[bucket_of(screen)]; i != 0; i = entries_[i].next) {
            if (entries_[i].screen != screen) continue;
            const ViewUpdate& update = updates[entries_[i].update];
            const bool starts_in_view =
                update.before && (one.contains(*update.before) || other.contains(*update.before));
            if (!entries_[i].is_of_end || !starts_in_view) visit(update);
        }
    };
    const auto visit_screens = [&](const Rect& view, const Rect& except) {
        for (int y = std::max(view.top, 0); y <= view.bottom; y += screen_.y) {
            for (int x = std::max(view.left, 0); x <= view.right; x += screen_.x) {
                if (!except.contains(cell_at(x, y))) visit_screen(screen_of(cell_at(x, y)));
            }
        }
    };
    visit_screens(one, {});
    visit_screens(other, one);
}

void ViewTraffic::observe(const Scene& scene, std::span<const Event> events) {
    client_views_.resize(scene.handle_count());
    updates_.clear();
    gather_actors(scene, events);
    gather_items(scene);
    changes_.rebuild(updates_, scene.content.rules.screen, true);
    has_everything_ = false;

    std::vector<ActorHandle> viewers;
    for (ActorHandle handle = 0; handle < scene.handle_count(); ++handle) {
        const Actor& actor = scene.actor(handle);
        const bool views = actor.state != State::none && actor.role->is_player() && !actor.offline;
        const std::optional<Cell> old_view =
            std::exchange(client_views_[handle].view, views ? std::optional(actor.cell) : std::nullopt);
        if (!views) continue;
        viewers.push_back(handle);
        send_updates(scene, handle, old_view);
    }
    active_screens.push_back(count_screens(scene, viewers));
}

void ViewTraffic::take_over_from(const ViewTraffic& old, const Scene& old_scene, const Scene& scene) {
    for (const ActorHandle handle : scene.by_id())
        client_views_[handle] = old.client_views_[old_scene.find(scene.actor(handle).id)];
}

// An actor that dies is still shown in that tick, and leaves the view in the next.
void ViewTraffic::gather_actors(const Scene& scene, std::span<const Event> events) {
    for (ActorHandle handle = 0; handle < scene.handle_count(); ++handle) {
        const Actor& actor = scene.actor(handle);
        ClientView& known = client_views_[handle];
        const bool dies = known.hp > 0 && !actor.alive() && actor.state != State::none;
        const bool is_shown = (actor.alive() || dies) && !actor.offline && actor.role->area == nullptr;
        ViewUpdate& update =
            updates_.emplace_back(ViewUpdate{actor.role->is_player() ? MessageTopic::player : MessageTopic::npc, handle,
                                             known.cell, is_shown ? std::optional(actor.cell) : std::nullopt});
        if (update.before && update.after) {
            update.messages[index_of(Message::move)] = update.before != update.after ? 1 : 0;
            update.messages[index_of(Message::turn)] =
                update.before == update.after && known.facing != actor.facing ? 1 : 0;
            update.messages[index_of(Message::hp)] = known.hp != actor.hp ? 1 : 0;
            update.messages[index_of(Message::death)] = dies ? 1 : 0;
        }
        known = {update.after, known.view, actor.hp, actor.facing};
    }
    for (const Event& event : events) {
        const ActorHandle handle = event.kind == EventKind::attack ? scene.find(event.id) : no_actor;
        if (handle != no_actor) ++updates_[handle].messages[index_of(Message::attack)];
    }
}

void ViewTraffic::gather_items(const Scene& scene) {
    const std::vector<std::pair<Items::Place, Cell>> known = std::exchange(items_, {});
    auto old = known.begin();
    const auto note_removed_items = [&](Items::Place up_to) {
        for (; old != known.end() && old->first < up_to; ++old)
            updates_.push_back({MessageTopic::item, no_actor, old->second, std::nullopt});
    };
    scene.items().each([&](Items::Place place, const Item& item) {
        note_removed_items(place);
        const bool is_known = old != known.end() && old->first == place;
        updates_.push_back(
            {MessageTopic::item, no_actor, is_known ? std::optional(old++->second) : std::nullopt, item.cell});
        items_.emplace_back(place, item.cell);
    });
    note_removed_items(scene.items().end());
}

void ViewTraffic::send_updates(const Scene& scene, ActorHandle player, std::optional<Cell> old_view) {
    const Actor& actor = scene.actor(player);
    const Rect before = view_from(scene, old_view);
    const Rect after = view_from(scene, actor.cell);
    const bool jumps = old_view && before != after && !within(*old_view, actor.cell, 1);
    PlayerTraffic sent{scene.now, actor.id, actor.role->subject};
    std::array<bool, 2 * count_of<MessageTopic>> shared_packets{};
    const auto send = [&](Message message, MessageTopic topic, std::uint32_t count) {
        sent.by_message[index_of(message)] += count;
        sent.by_topic[index_of(topic)] += count;
        if (message > Message::leave) sent.packets += count;
        else if (!std::exchange(shared_packets[2 * index_of(topic) + index_of(message)], true)) ++sent.packets;
    };
    const auto send_messages = [&](const ViewUpdate& update, Message first) {
        for (std::size_t kind = index_of(first); kind < count_of<Message>; ++kind)
            send(static_cast<Message>(kind), update.topic, update.messages[kind]);
    };
    // A player's own moves and turns come from its client, so the server does not send them back.
    send_messages(updates_[player], Message::attack);
    if (before != after && !std::exchange(has_everything_, true))
        everything_.rebuild(updates_, scene.content.rules.screen, false);
    (before == after ? changes_ : everything_).each_in(updates_, before, after, [&](const ViewUpdate& update) {
        if (update.handle == player) return;
        const bool was_seen = update.before && before.contains(*update.before);
        const bool is_seen = update.after && after.contains(*update.after);
        if (was_seen && is_seen && !jumps) return send_messages(update, Message::move);
        if (was_seen) send(Message::leave, update.topic, 1);
        if (is_seen) send(Message::enter, update.topic, 1);
    });
    if (sent.packets > 0) player_traffic.push_back(sent);
}

} // namespace npcsim
