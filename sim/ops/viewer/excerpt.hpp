#pragma once

#include "ops/viewer/viewer_tracks.hpp"

namespace npcsim {

/// What was asked for. Whatever is left open may be cut to fit.
struct ExcerptRequest {
    std::vector<std::string> scenes;
    std::optional<Tick> first;
    std::optional<Tick> last;
    /// Where two recordings part, which is kept in view if it can be.
    std::string divergence_scene;
    Tick divergence;
};

/// How much happens in each scene, and when. It chooses the part of a huge recording that a page can hold.
class ExcerptChooser {
public:
    /// Of the ticks from `first` to `last`.
    ExcerptChooser(ExcerptRequest request, Tick first, Tick last);

    void add(Recording& recording);

    /// The scenes with the most fighting, up to about `budget` events. If one is too many, it is cut short.
    [[nodiscard]] Excerpt choose(std::int64_t budget) const;
    [[nodiscard]] std::int64_t weight_of(const Excerpt& excerpt) const;

private:
    static constexpr std::size_t slices = 512;

    struct Activity {
        std::vector<std::int64_t> events = std::vector<std::int64_t>(slices);
        std::int64_t fixed = 0; // its map and actors, counted as events
        std::int64_t hits = 0;
    };

    [[nodiscard]] std::size_t slice_of(Tick tick) const { return (tick - first_).n / slice_ticks_; }
    void cut_short(Excerpt& excerpt, std::int64_t budget) const;

    ExcerptRequest request_;
    Tick first_;
    Tick last_;
    std::uint32_t slice_ticks_;
    std::map<std::string, Activity> scenes_;
};

} // namespace npcsim
