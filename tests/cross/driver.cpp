// Verifies recordings with no more than the simulation and the reader, so that it builds for any machine.

#include "replay/verify.hpp"

#include <fmt/format.h>

int main(int argc, char** argv) {
    using namespace npcsim;
    int failures = argc > 1 ? 0 : 1;
    for (int i = 1; i < argc; ++i) {
        try {
            Recording recording(argv[i]);
            const std::optional<Tick> tick = first_mismatch(recording, recording.history(), {});
            // The second goes through a snapshot, which another byte order must read alike.
            if (!tick && recording.try_to_simulate_to(recording.last_tick())) continue;
            fmt::print("{}: {}\n", argv[i],
                       tick ? fmt::format("differs at tick {}", tick->n) : "its snapshot does not restore");
        } catch (const std::exception& problem) {
            fmt::print("{}\n", problem.what());
        }
        ++failures;
    }
    return failures == 0 ? 0 : 1;
}
