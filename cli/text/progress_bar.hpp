#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <string>

namespace npcsim::cli {

/// Shows a study's progress and the time left on one line of standard error. The destructor clears the line.
class ProgressBar {
public:
    /// Where standard error is no terminal, progress is a plain line every few seconds.
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Whether standard error is a terminal.
    static bool can_be_shown();

    /// A `done` that is lower than the last starts the estimate of the time left afresh.
    void show(std::int64_t done, std::int64_t total);
    /// Prints a line that stays.
    void print(const std::string& text);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point started_;
    Clock::time_point last_shown_ = Clock::now();
    std::int64_t done_at_start_ = 0;
    std::int64_t last_done_ = std::numeric_limits<std::int64_t>::max();
    bool is_shown_ = false;
    bool is_terminal_ = can_be_shown();
};

} // namespace npcsim::cli
