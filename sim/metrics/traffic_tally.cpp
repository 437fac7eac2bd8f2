#include "metrics/traffic_tally.hpp"

#include <numeric>

namespace npcsim {

void TrafficTally::Load::add(const Load& other) {
    messages += other.messages;
    packets += other.packets;
}

void TrafficTally::Load::raise_to(const Load& other) {
    messages = std::max(messages, other.messages);
    packets = std::max(packets, other.packets);
}

void TrafficTally::Peaks::raise_to(const Second& second) {
    all.raise_to(second.all);
    for (const auto& [player, load] : second.by_player) one_player.raise_to(load);
}

void TrafficTally::add(const PlayerTraffic& player_traffic) {
    const Load load{std::accumulate(player_traffic.by_topic.begin(), player_traffic.by_topic.end(), std::int64_t{0}),
                    player_traffic.packets};
    Second& second = open_seconds_[second_of(player_traffic.tick)];
    for (Load* sum : {&total_, &by_group_[content_->subjects[player_traffic.subject]->definition->key], &second.all,
                      &second.by_player[player_traffic.player]})
        sum->add(load);
    for (std::size_t i = 0; i < by_message_.size(); ++i) by_message_[i] += player_traffic.by_message[i];
    for (std::size_t i = 0; i < by_topic_.size(); ++i) by_topic_[i] += player_traffic.by_topic[i];
}

void TrafficTally::add(const World& world) {
    std::vector<std::int64_t> screens(world.traffic(0)->active_screens.size());
    for (std::size_t scene = 0; scene < world.scene_count(); ++scene) {
        const ViewTraffic& traffic = *world.traffic(scene);
        for (const PlayerTraffic& player_traffic : traffic.player_traffic) add(player_traffic);
        for (std::size_t i = 0; i < screens.size(); ++i) screens[i] += traffic.active_screens[i];
    }
    for (const std::int64_t count : screens) {
        ++ticks_;
        screen_ticks_ += count;
        peak_screens_ = std::max(peak_screens_, count);
    }
    while (!open_seconds_.empty() && open_seconds_.begin()->first < second_of(world.now() + one_tick)) {
        peaks_.raise_to(open_seconds_.extract(open_seconds_.begin()).mapped());
    }
}

void TrafficTally::read(Readings& readings) const {
    Peaks peaks = peaks_;
    for (const auto& [number, second] : open_seconds_) peaks.raise_to(second);
    readings.about("");
    readings.count("view_messages", total_.messages);
    readings.count("view_packets", total_.packets);
    readings.count("view_messages_peak", peaks.all.messages);
    readings.count("view_packets_peak", peaks.all.packets);
    readings.count("view_messages_player_peak", peaks.one_player.messages);
    readings.count("view_packets_player_peak", peaks.one_player.packets);
    readings.ratio("active_screens", screen_ticks_, ticks_);
    readings.count("active_screens_peak", peak_screens_);
    for (std::size_t i = 0; i < by_message_.size(); ++i) {
        readings.about(words_of<Message>[i]);
        readings.count("view_messages", by_message_[i]);
    }
    for (std::size_t i = 0; i < by_topic_.size(); ++i) {
        readings.about("about", words_of<MessageTopic>[i]);
        readings.count("view_messages", by_topic_[i]);
    }
    for (const Role* role : content_->subjects) {
        if (!role->is_player()) continue;
        const std::string& key = role->definition->key;
        const Load load = by_group_.contains(key) ? by_group_.at(key) : Load{};
        readings.about(key);
        readings.count("view_messages", load.messages);
        readings.count("view_packets", load.packets);
    }
}

} // namespace npcsim
