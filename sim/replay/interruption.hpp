#pragma once

// Ctrl-C. The program's signal handler only raises a flag, and long jobs look at it between their steps.

#include <atomic>
#include <stdexcept>

namespace npcsim {

class Interrupted : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline std::atomic<bool> interruption_wanted{false};

inline void stop_if_interrupted() {
    if (interruption_wanted.load(std::memory_order_relaxed)) throw Interrupted("stopped before the end");
}

} // namespace npcsim
