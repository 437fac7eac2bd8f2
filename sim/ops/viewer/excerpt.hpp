#pragma once

// Chooses which scenes and ticks go into the viewer when a recording is too large for one page.

#include "ops/viewer/viewer_tracks.hpp"

namespace npcsim {

/// The scenes and ticks that the user asked for. The chooser may narrow whatever the user left unset.
struct ExcerptRequest {
    std::vector<std::string> scenes;
    std::optional<Tick> first;
    std::optional<Tick> last;
    /// Where two recordings first differ. The excerpt includes this scene and tick if it can.
    std::string divergence_scene;
    Tick divergence;
};

/// Counts the events of each scene in slices of time, and then chooses an excerpt that fits a budget of events.
class ExcerptChooser {
public:
    /// Only the ticks from `first` to `last` are considered.
    ExcerptChooser(ExcerptRequest request, Tick first, Tick last);

    void add(Recording& recording);

    /// Takes the scenes with the most attacks, up to about `budget` events. If even one scene exceeds the budget, the
    /// time span is shortened.
    [[nodiscard]] Excerpt choose(std::int64_t budget) const;
    /// Estimates an excerpt's size, in events.
    [[nodiscard]] std::int64_t weight_of(const Excerpt& excerpt) const;

private:
    static constexpr std::size_t slices = 512;

    struct Activity {
        std::vector<std::int64_t> events = std::vector<std::int64_t>(slices);
        std::int64_t fixed = 0; // the size of the scene's map and actors, expressed in events
        std::int64_t attacks = 0;
    };

    [[nodiscard]] std::size_t slice_of(Tick tick) const { return (tick - first_).n / slice_ticks_; }
    void shorten(Excerpt& excerpt, std::int64_t budget) const;

    ExcerptRequest request_;
    Tick first_;
    Tick last_;
    std::uint32_t slice_ticks_;
    std::map<std::string, Activity> scenes_;
};

} // namespace npcsim
