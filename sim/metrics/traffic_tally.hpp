#pragma once

#include "engine/world.hpp"
#include "metrics/readings.hpp"

#include <map>

namespace npcsim {

/// Adds up view traffic. A peak is the busiest whole second of the run, with seconds counted from the run's start.
class TrafficTally {
public:
    explicit TrafficTally(const Content& content) : content_(&content) {}

    void take_over_from(TrafficTally earlier) {
        earlier.content_ = content_;
        *this = std::move(earlier);
    }

    /// Adds the traffic of the world's last segment.
    void add(const World& world);
    void read(Readings& readings) const;

private:
    struct Load {
        std::int64_t messages = 0;
        std::int64_t packets = 0;

        void add(const Load& other);
        void raise_to(const Load& other);
    };
    struct Second {
        Load all;
        std::map<ActorId, Load> by_player;
    };
    struct Peaks {
        Load all;
        Load one_player;

        void raise_to(const Second& second);
    };

    void add(const PlayerTraffic& player_traffic);
    [[nodiscard]] std::int64_t second_of(Tick tick) const {
        return (std::int64_t{tick.n} * content_->run.tick_ms - 1) / 1000;
    }

    const Content* content_;
    Load total_;
    std::map<std::string, Load> by_group_;
    std::array<std::int64_t, count_of<Message>> by_message_{};
    std::array<std::int64_t, count_of<MessageTopic>> by_topic_{};
    std::map<std::int64_t, Second> open_seconds_;
    Peaks peaks_; // over the seconds that have ended
    std::int64_t ticks_ = 0;
    std::int64_t screen_ticks_ = 0;
    std::int64_t peak_screens_ = 0;
};

} // namespace npcsim
