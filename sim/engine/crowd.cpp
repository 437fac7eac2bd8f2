#include "engine/crowd.hpp"

#include "ai/routine.hpp"
#include "world/prefetch.hpp"

#include <utility>

namespace npcsim {

std::span<const ActorHandle> Crowd::make_routine_visits(Scene& scene, std::span<const ActorHandle> visits,
                                                        std::size_t parts, EventSchedule& schedule,
                                                        const ParkedWanderers& parked, const ForEach& for_each) {
    // The journal is for one thread, so it copies beforehand all that a routine visit may write.
    if (scene.journal.active()) {
        for (const ActorHandle handle : visits) {
            scene.edit_self(handle);
            scene.edit_cold_state(handle);
        }
    }
    parts_in_use_ = parts;
    parts_.resize(std::max(parts, parts_.size()));
    for_each(parts, [&](std::size_t index) {
        Part& part = parts_[index];
        each_with_lookahead(scene, part_of(visits, index, parts), [&](ActorHandle handle) {
            const Tick wake =
                parked.would_park(scene, handle) ? not_routine : try_routine_visit(scene, handle, part.walks);
            if (wake == not_routine) part.other_visits.push_back(handle);
            else if (!schedule.try_to_sleep_on(scene, handle, wake)) part.new_deadlines.emplace_back(handle, wake);
        });
    });
    other_visits_.clear();
    for (Part& part : std::span(parts_).first(parts)) {
        for (const auto& [handle, deadline] : part.new_deadlines) schedule.set_timer(handle, deadline);
        other_visits_.insert(other_visits_.end(), part.other_visits.begin(), part.other_visits.end());
        part.new_deadlines.clear();
        part.other_visits.clear();
    }
    return other_visits_;
}

void Crowd::apply_steps(Scene& scene, const ForEach& for_each) {
    const std::span parts = std::span(parts_).first(std::exchange(parts_in_use_, 0));
    if (scene.event_sink != nullptr && scene.watches.empty()) {
        for_each(parts.size(), [&](std::size_t index) {
            Part& part = parts[index];
            std::size_t left = 0;
            each_with_lookahead<Step>(scene, part.walks.steps, std::mem_fn(&Step::handle), [&](Step step) {
                if (scene.try_to_shift(step.handle, step.to)) part.moved.push_back(step.handle);
                else part.walks.steps[left++] = step;
            });
            part.walks.steps.resize(left);
        });
    }
    std::vector<Step>& all = scene.walks.steps;
    const auto own_steps = std::ssize(all);
    for (Part& part : parts) {
        scene.note_shifts(part.moved);
        all.insert(all.end(), part.walks.steps.begin(), part.walks.steps.end());
        part.moved.clear();
        part.walks.steps.clear();
    }
    if (scene.event_sink != nullptr) return;
    std::inplace_merge(all.begin(), all.begin() + own_steps, all.end(), [&](const Step& a, const Step& b) {
        return scene.actor(a.handle).id < scene.actor(b.handle).id;
    });
}

} // namespace npcsim
