#include "replay/paranoid_check.hpp"

#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// A small world is restored after every tick. A larger one is restored more rarely, at about the same cost a tick.
constexpr std::size_t actors_restored_a_tick = 256;

} // namespace

ParanoidCheck::ParanoidCheck(const Content& content, std::uint64_t seed, Schedule schedule)
    : schedule_(schedule), shadow_options_{.schedule = schedule == Schedule::poll ? Schedule::events : Schedule::poll},
      schema_(StateSchema::of(content)),
      restore_interval_{static_cast<std::uint32_t>(content.actor_count() / actors_restored_a_tick + 1)},
      shadow_(std::make_unique<World>(content, seed, shadow_options_)) {}

ParanoidCheck::ParanoidCheck(const World& run, Schedule schedule) : ParanoidCheck(run.content(), run.seed(), schedule) {
    start_ = run.now();
    if (!start_) return;
    start_snapshot_ = save_snapshot(run, schema_).bytes;
    restore_snapshot(*shadow_, start_, start_snapshot_, schema_);
}

void ParanoidCheck::check(const World& run, CancelToken cancel) {
    for (const std::uint64_t hash : run.hashes()) {
        cancel.throw_if_cancelled();
        shadow_->advance_to(shadow_->now() + one_tick);
        if (shadow_->now().n % restore_interval_.n == 0) save_and_restore();
        if (shadow_->hash() != hash) explain_failure();
    }
}

void ParanoidCheck::save_and_restore() {
    auto restored = std::make_unique<World>(shadow_->content(), shadow_->seed(), shadow_options_);
    restore_snapshot(*restored, shadow_->now(), save_snapshot(*shadow_, schema_).bytes, schema_);
    shadow_ = std::move(restored);
}

void ParanoidCheck::explain_failure() const {
    World again(shadow_->content(), shadow_->seed(), {.schedule = schedule_});
    if (start_) restore_snapshot(again, start_, start_snapshot_, schema_);
    again.advance_to(shadow_->now(), ignore_events);
    const std::vector<FieldDifference> fields = differences(StateTable::of(again), StateTable::of(*shadow_));
    std::string cause = "the running hash is not that of the state";
    if (!fields.empty()) {
        const FieldDifference& first = fields.front();
        cause = fmt::format("scene {}, actor {}: {} is {} in the run, but {} in its restored twin", first.scene,
                            number_of(first.id), first.field, first.a.to_toml(), first.b.to_toml());
    }
    throw ParanoidFailure(
        fmt::format("--paranoid failed at tick {} with seed {}: {}", shadow_->now().n, shadow_->seed(), cause));
}

} // namespace npcsim
