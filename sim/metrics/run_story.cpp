#include "metrics/run_story.hpp"

#include "metrics/boss.hpp"
#include "rules/hate/hate.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// A type with more actors than this is a crowd, and has no HP worth telling.
constexpr std::size_t max_boss_actors = 16;

} // namespace

bool can_be_lost(const Content& content) {
    return std::ranges::any_of(content.triggers, [](const Trigger& one) { return has_action(one, Verb::lose); }) ||
           std::ranges::any_of(content.scripts,
                               [](const Script& one) { return one.source.find("sim.lose") != std::string::npos; });
}

StoryWriter::StoryWriter(const Content& content, Meter& meter)
    : content_(content), meter_(meter), boss_(boss_of(content)) {}

// The checkpoints are at 4, 5, 6, 7, 8, 10, 12, 14, 16, 20 seconds and so on.
Tick StoryWriter::next_checkpoint() const {
    const std::size_t number = story_.checkpoints.size();
    const std::uint64_t ms = std::uint64_t{1000} * (4 + number % 4) << std::min<std::size_t>(number / 4, 50);
    return {capped_ticks(ms / static_cast<std::uint64_t>(content_.run.tick_ms))};
}

// A boss heals soon after its last enemy has died, so its HP is read in every tick.
Tick StoryWriter::next_stop(const World& world) const {
    const Tick next_tick = world.now() + one_tick;
    return boss_ != nullptr ? next_tick : std::max(next_checkpoint(), next_tick);
}

void StoryWriter::add(const Event& event) {
    if (event.subject == Event::no_subject) return;
    if (event.kind == EventKind::spawn && boss_ != nullptr && event.subject == boss_->subject &&
        std::ranges::count(boss_ids_, event.id) == 0) {
        boss_ids_.push_back(event.id);
        if (boss_ids_.size() > max_boss_actors) std::tie(boss_, story_.boss_hp) = std::pair(nullptr, std::nullopt);
    }
    if (story_.first_death) return;
    const bool is_of_player = content_.subjects[event.subject]->is_player();
    if (event.kind == EventKind::death && is_of_player) return note_first_death(event);
    if ((event.kind == EventKind::attack && content_.subjects[event.other_subject]->is_player()) ||
        event.kind == EventKind::heal || (event.kind == EventKind::status_end && is_of_player))
        recent_.push_back(event);
    while (!recent_.empty() && std::int64_t{(event.tick - recent_.front().tick).n} * content_.run.tick_ms >= recap_ms)
        recent_.pop_front();
}

void StoryWriter::note_statuses(const char* whose, std::uint32_t subject, const std::vector<Name>& statuses) {
    const std::vector<const Status*>& passives = content_.subjects[subject]->loadout->passives;
    for (const Name status : statuses) {
        if (std::ranges::count(passives, status, &Status::name) == 0)
            story_.first_death->recap[{whose, meter_.skill_text(status)}] = 1;
    }
}

void StoryWriter::note_first_death(const Event& death) {
    const auto key_of = [&](std::uint32_t subject) { return content_.subjects[subject]->definition->key; };
    RunStory::Death& first = story_.first_death.emplace(RunStory::Death{});
    first.who = key_of(death.subject);
    first.time_ms = std::int64_t{death.tick.n} * content_.run.tick_ms;
    story_.checkpoints_before_death = story_.checkpoints.size();
    const Event* lethal = nullptr;
    std::vector<Name> statuses;
    for (const Event& event : recent_) {
        // A death ends the victim's statuses before it is announced.
        if (event.kind == EventKind::status_end && event.id == death.id && event.tick == death.tick)
            statuses.push_back(event.name);
        if (event.other != death.id || event.kind == EventKind::status_end) continue;
        const DetailKey key = event.kind == EventKind::heal
                                  ? DetailKey{"healing"}
                                  : DetailKey{"damage", key_of(event.subject), meter_.skill_text(event.name)};
        if (event.amount > 0) first.recap[key] = saturating_add(first.recap[key], event.amount);
        if (event.kind == EventKind::attack && event.tick == death.tick && event.id == death.other &&
            (lethal == nullptr || event.amount > lethal->amount))
            lethal = &event;
    }
    note_statuses("victim", death.subject, statuses);
    if (lethal != nullptr) {
        first.killer = key_of(lethal->subject);
        first.skill = meter_.skill_text(lethal->name);
        note_statuses("killer", lethal->subject, meter_.statuses_from_npcs_on(lethal->id));
    }
    recent_.clear();
}

void StoryWriter::follow_boss(const World& world) {
    std::int64_t hp = 0;
    std::int64_t full = 0;
    bool is_fighting = false;
    for (const ActorId id : boss_ids_) {
        std::int64_t own_full = boss_->stats->hp; // a summoned boss is removed after its death
        for (std::size_t index = 0; index < world.scene_count(); ++index) {
            const Scene& scene = world.scene(index);
            const ActorHandle handle = scene.find(id);
            if (handle == no_actor) continue;
            hp += scene.actor(handle).hp;
            own_full = scene.actor(handle).stats().hp;
            is_fighting = is_fighting || has_enemy_or_hater(scene, handle);
        }
        full += own_full;
    }
    if (full > 0 && (is_fighting || boss_was_fighting_ || !boss_has_fought_))
        story_.boss_hp = scale(hp, 100'000'000, full);
    boss_was_fighting_ = is_fighting;
    boss_has_fought_ = boss_has_fought_ || is_fighting;
}

Figures StoryWriter::standing(const World& world) const {
    Figures figures = meter_.read(world);
    if (story_.boss_hp) figures[{boss_->definition->key, "", "", hp_percent_figure, ""}] = *story_.boss_hp;
    return figures;
}

void StoryWriter::end_segment(const World& world) {
    if (boss_ != nullptr) follow_boss(world);
    while (next_checkpoint() <= world.now() && world.now() < content_.last_tick())
        story_.checkpoints.push_back(standing(world));
}

RunStory StoryWriter::finish(const World& world) {
    story_.outcome = world.outcome();
    if (story_.outcome == Outcome::timeout && story_.first_death && !can_be_lost(content_))
        story_.outcome = Outcome::lose;
    story_.end_ms = std::int64_t{world.now().n} * content_.run.tick_ms;
    if (!story_.first_death) story_.checkpoints_before_death = story_.checkpoints.size();
    if (story_.outcome != Outcome::lose) story_.at_end = standing(world);
    return std::move(story_);
}

} // namespace npcsim
