// Estimates the size of an excerpt, and narrows the excerpt until it fits a page.

#include "ops/viewer/excerpt.hpp"

#include <numeric>

namespace npcsim {

ExcerptChooser::ExcerptChooser(ExcerptRequest request, Tick first, Tick last)
    : request_(std::move(request)), first_(first), last_(last),
      slice_ticks_(static_cast<std::uint32_t>((last - first).n / slices + 1)) {}

void ExcerptChooser::add(Recording& recording) {
    constexpr std::int64_t cells_per_event = 200;
    constexpr std::int64_t events_per_actor = 10;
    for (const ScenePlan& scene : recording.history().present.content->scenes) {
        scenes_[scene.row].fixed += std::int64_t{scene.grid->width()} * scene.grid->height() / cells_per_event +
                                    (scene.npc_count + scene.player_count) * events_per_actor;
    }
    std::vector<Activity*> by_scene_index;
    for (const std::string& name : recording.schema().scenes) by_scene_index.push_back(&scenes_[name]);
    recording.each_event(first_, last_, [&](std::size_t scene, const StoredEvent& event) {
        ++by_scene_index[scene]->events[slice_of(event.tick)];
        if (event.kind == index_of(EventKind::attack)) ++by_scene_index[scene]->attacks;
    });
}

std::int64_t ExcerptChooser::weight_of(const Excerpt& excerpt) const {
    std::int64_t weight = 0;
    for (const std::string& name : excerpt.scenes) {
        const Activity& scene = scenes_.at(name);
        const auto start = scene.events.begin();
        weight += std::accumulate(start + static_cast<std::ptrdiff_t>(slice_of(excerpt.first)),
                                  start + static_cast<std::ptrdiff_t>(slice_of(excerpt.last)) + 1, scene.fixed);
    }
    return weight;
}

void ExcerptChooser::shorten(Excerpt& excerpt, std::int64_t budget) const {
    const Ticks slice{slice_ticks_};
    const auto fits = [&](Tick first, Tick last) { return weight_of({excerpt.scenes, first, last}) <= budget; };
    const auto grow_backwards = [&](std::uint32_t max_slices) {
        for (; max_slices > 0 && excerpt.first > first_; --max_slices) {
            const Tick earlier{excerpt.first.n - std::min(slice.n, (excerpt.first - first_).n)};
            if (!fits(earlier, excerpt.last)) break;
            excerpt.first = earlier;
        }
    };
    if (request_.last) {
        excerpt.first = last_;
        return grow_backwards(slices);
    }
    const bool follows_divergence = !request_.first && request_.divergence >= first_ && request_.divergence <= last_;
    excerpt.first = excerpt.last = follows_divergence ? request_.divergence : first_;
    grow_backwards(4); // to show what led to the divergence
    while (excerpt.last < last_ && fits(excerpt.first, std::min(excerpt.last + slice, last_)))
        excerpt.last = std::min(excerpt.last + slice, last_);
    grow_backwards(slices);
}

Excerpt ExcerptChooser::choose(std::int64_t budget) const {
    Excerpt excerpt{request_.scenes, first_, last_};
    if (request_.scenes.empty()) {
        std::vector<std::string> names;
        names.reserve(scenes_.size());
        for (const auto& [name, activity] : scenes_) names.push_back(name);
        const auto priority = [&](const std::string& name) {
            return std::pair(name == request_.divergence_scene, scenes_.at(name).attacks);
        };
        std::stable_sort(names.begin(), names.end(),
                         [&](const std::string& a, const std::string& b) { return priority(a) > priority(b); });
        std::int64_t weight = 0;
        for (const std::string& name : names) {
            weight += weight_of({{name}, first_, last_});
            if (weight > budget && !excerpt.scenes.empty()) break;
            excerpt.scenes.push_back(name);
        }
    }
    if (weight_of(excerpt) > budget && !(request_.first && request_.last)) shorten(excerpt, budget);
    return excerpt;
}

} // namespace npcsim
