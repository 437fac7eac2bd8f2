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

/// Shadows a run with a second world, which uses the other schedule, is saved and restored as it goes, and
/// is hashed from nothing after every tick. A forgotten field, edit or wake-up makes the two hashes part.
class ParanoidCheck {
public:
    /// The run must track hashes.
    ParanoidCheck(const Content& content, std::uint64_t seed, Schedule schedule);

    /// The same from where a run stands.
    ParanoidCheck(const World& run, Schedule schedule);

    /// Checks the run's last stretch. Throws ParanoiaFailure, naming the tick and the field.
    void check(const World& run, CancelToken cancel = {});

private:
    void save_and_restore();
    [[noreturn]] void explain_failure() const;

    Schedule schedule_;
    WorldOptions twin_options_;
    StateSchema schema_;
    Ticks restore_interval_;
    std::unique_ptr<World> twin_;
    Tick start_;
    std::string start_snapshot_;
};

} // namespace npcsim
