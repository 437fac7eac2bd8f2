#include "engine/view_traffic.hpp"

#include "space/sight.hpp"

namespace npcsim {
namespace {

Rect view_from(const Scene& scene, std::optional<Cell> cell) {
    return cell ? nine_screens(*cell, scene.content.rules.screen.x, scene.content.rules.screen.y) : Rect{};
}

std::uint32_t count_screens(const Scene& scene, const std::vector<Slot>& viewers) {
    const Extent screen = scene.content.rules.screen;
    std::vector<std::pair<int, int>> seen;
    for (const Slot slot : viewers) {
        const Rect view = view_from(scene, scene.actor(slot).cell).cut_to(scene.grid.bounds());
        for (int y = view.top; y <= view.bottom; y += screen.y) {
            for (int x = view.left; x <= view.right; x += screen.x) seen.emplace_back(x, y);
        }
    }
    std::sort(seen.begin(), seen.end());
    return static_cast<std::uint32_t>(std::unique(seen.begin(), seen.end()) - seen.begin());
}

} // namespace

void ViewTraffic::observe(const Scene& scene, std::span<const Event> events) {
    likenesses_.resize(scene.slot_count());
    news_.clear();
    gather_actors(scene, events);
    gather_items(scene);
    fresh_news_.clear();
    std::copy_if(news_.begin(), news_.end(), std::back_inserter(fresh_news_),
                 [](const News& one) { return one.before != one.after || one.messages != News{}.messages; });

    std::vector<Slot> viewers;
    for (Slot slot = 0; slot < scene.slot_count(); ++slot) {
        const Actor& actor = scene.actor(slot);
        const bool views = actor.state != State::none && actor.role->is_player() && !actor.offline;
        const std::optional<Cell> old_view =
            std::exchange(likenesses_[slot].view, views ? std::optional(actor.cell) : std::nullopt);
        if (!views) continue;
        viewers.push_back(slot);
        post(scene, slot, old_view);
    }
    active_screens.push_back(count_screens(scene, viewers));
}

// One that dies is shown for that tick, and leaves in the next.
void ViewTraffic::gather_actors(const Scene& scene, std::span<const Event> events) {
    for (Slot slot = 0; slot < scene.slot_count(); ++slot) {
        const Actor& actor = scene.actor(slot);
        Likeness& known = likenesses_[slot];
        const bool dies = known.hp > 0 && !actor.alive() && actor.state != State::none;
        const bool is_shown = (actor.alive() || dies) && !actor.offline && actor.role->area == nullptr;
        News& news = news_.emplace_back(News{actor.role->is_player() ? Topic::player : Topic::npc, slot, known.cell,
                                             is_shown ? std::optional(actor.cell) : std::nullopt});
        if (news.before && news.after) {
            news.messages[index_of(Message::move)] = news.before != news.after ? 1 : 0;
            news.messages[index_of(Message::turn)] = news.before == news.after && known.facing != actor.facing ? 1 : 0;
            news.messages[index_of(Message::hp)] = known.hp != actor.hp ? 1 : 0;
            news.messages[index_of(Message::death)] = dies ? 1 : 0;
        }
        known = {news.after, known.view, actor.hp, actor.facing};
    }
    for (const Event& event : events) {
        const Slot slot = event.kind == EventKind::attack ? scene.find(event.id) : no_slot;
        if (slot != no_slot) ++news_[slot].messages[index_of(Message::attack)];
    }
}

void ViewTraffic::gather_items(const Scene& scene) {
    const std::vector<std::pair<Items::Place, Cell>> known = std::exchange(items_, {});
    auto old = known.begin();
    const auto note_those_gone = [&](Items::Place up_to) {
        for (; old != known.end() && old->first < up_to; ++old)
            news_.push_back({Topic::item, no_slot, old->second, std::nullopt});
    };
    scene.items().each([&](Items::Place place, const Item& item) {
        note_those_gone(place);
        const bool is_known = old != known.end() && old->first == place;
        news_.push_back({Topic::item, no_slot, is_known ? std::optional(old++->second) : std::nullopt, item.cell});
        items_.emplace_back(place, item.cell);
    });
    note_those_gone(scene.items().end());
}

void ViewTraffic::post(const Scene& scene, Slot player, std::optional<Cell> old_view) {
    const Actor& actor = scene.actor(player);
    const Rect before = view_from(scene, old_view);
    const Rect after = view_from(scene, actor.cell);
    const bool jumps = old_view && before != after && !within(*old_view, actor.cell, 1);
    Mail sent{scene.now, actor.id, actor.role->subject};
    std::array<bool, 2 * count_of<Topic>> shared_packets{};
    const auto send = [&](Message message, Topic topic, std::uint32_t count) {
        sent.by_message[index_of(message)] += count;
        sent.by_topic[index_of(topic)] += count;
        if (message > Message::leave) sent.packets += count;
        else if (!std::exchange(shared_packets[2 * index_of(topic) + index_of(message)], true)) ++sent.packets;
    };
    for (const News& news : before == after ? fresh_news_ : news_) {
        const bool is_itself = news.slot == player;
        const bool was_seen = news.before && before.contains(*news.before);
        const bool is_seen = news.after && after.contains(*news.after);
        const bool stays = is_itself || (was_seen && is_seen && !jumps);
        if (was_seen && !stays) send(Message::leave, news.topic, 1);
        if (is_seen && !stays) send(Message::enter, news.topic, 1);
        // Its own moves and turns come from its client.
        for (std::size_t kind = index_of(is_itself ? Message::attack : Message::move);
             stays && kind < count_of<Message>; ++kind) {
            send(static_cast<Message>(kind), news.topic, news.messages[kind]);
        }
    }
    if (sent.packets > 0) mail.push_back(sent);
}

} // namespace npcsim
