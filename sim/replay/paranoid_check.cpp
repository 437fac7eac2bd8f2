#include "replay/paranoid_check.hpp"

#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// A small world is restored every tick, and a large one as often as costs about the same.
constexpr std::size_t actors_restored_a_tick = 256;

} // namespace

ParanoidCheck::ParanoidCheck(const Content& content, std::uint64_t seed, Schedule schedule)
    : schedule_(schedule), twin_options_{.schedule = schedule == Schedule::poll ? Schedule::events : Schedule::poll},
      schema_(StateSchema::of(content)),
      restore_interval_{static_cast<std::uint32_t>(content.actor_count() / actors_restored_a_tick + 1)},
      twin_(std::make_unique<World>(content, seed, twin_options_)) {}

ParanoidCheck::ParanoidCheck(const World& run, Schedule schedule) : ParanoidCheck(run.content(), run.seed(), schedule) {
    start_ = run.now();
    if (!start_) return;
    start_snapshot_ = save_snapshot(run, schema_).bytes;
    restore_snapshot(*twin_, start_, start_snapshot_, schema_);
}

void ParanoidCheck::check(const World& run, CancelToken cancel) {
    for (const std::uint64_t hash : run.hashes()) {
        cancel.throw_if_cancelled();
        twin_->advance_to(twin_->now() + one_tick);
        if (twin_->now().n % restore_interval_.n == 0) save_and_restore();
        if (twin_->hash() != hash) explain_failure();
    }
}

void ParanoidCheck::save_and_restore() {
    auto restored = std::make_unique<World>(twin_->content(), twin_->seed(), twin_options_);
    restore_snapshot(*restored, twin_->now(), save_snapshot(*twin_, schema_).bytes, schema_);
    twin_ = std::move(restored);
}

void ParanoidCheck::explain_failure() const {
    World again(twin_->content(), twin_->seed(), {.schedule = schedule_});
    if (start_) restore_snapshot(again, start_, start_snapshot_, schema_);
    again.advance_to(twin_->now(), ignore_events);
    const std::vector<FieldDifference> fields = differences(StateTable::of(again), StateTable::of(*twin_));
    std::string cause = "the running hash is not that of the state";
    if (!fields.empty()) {
        const FieldDifference& first = fields.front();
        cause = fmt::format("scene {}, actor {}: {} is {} in the run, but {} in its restored twin", first.scene,
                            number_of(first.id), first.field, first.a.to_toml(), first.b.to_toml());
    }
    throw ParanoidFailure(
        fmt::format("--paranoid failed at tick {} with seed {}: {}", twin_->now().n, twin_->seed(), cause));
}

} // namespace npcsim
