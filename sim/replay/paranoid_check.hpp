#pragma once

#include "replay/state/state_table.hpp"

#include <memory>
#include <stdexcept>

namespace npcsim {

/// The simulator has contradicted itself.
class ParanoidFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Checks a run against a shadow world. The shadow uses the other schedule, is saved and restored as it goes, and is
/// hashed from scratch after every tick. A field that is not saved, an edit that is not hashed or a missed wake-up
/// makes the two hashes differ.
class ParanoidCheck {
public:
    /// The run must track hashes.
    ParanoidCheck(const Content& content, std::uint64_t seed, Schedule schedule);

    /// Starts the shadow from the run's current state.
    ParanoidCheck(const World& run, Schedule schedule);

    /// Checks the run's last segment. Throws ParanoidFailure, which names the tick and the field.
    void check(const World& run, CancelToken cancel = {});

private:
    void save_and_restore();
    [[noreturn]] void explain_failure() const;

    Schedule schedule_;
    WorldOptions shadow_options_;
    StateSchema schema_;
    Ticks restore_interval_;
    std::unique_ptr<World> shadow_;
    Tick start_;
    std::string start_snapshot_;
};

} // namespace npcsim
