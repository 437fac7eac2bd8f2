#include "text/progress_bar.hpp"

#include "formats/output/wording.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace npcsim::cli {

bool ProgressBar::can_be_shown() { return isatty(STDERR_FILENO) != 0; }

void ProgressBar::show(std::int64_t done, std::int64_t total) {
    constexpr std::int64_t width = 30;
    const Clock::time_point now = Clock::now();
    if (std::exchange(last_done_, done) > done) std::tie(started_, done_at_start_) = std::pair(now, done);
    if (now - last_shown_ < std::chrono::milliseconds(100) || done == done_at_start_) return;
    last_shown_ = now;
    is_shown_ = true;
    const double seconds_left = std::chrono::duration<double>(now - started_).count() *
                                static_cast<double>(total - done) / static_cast<double>(done - done_at_start_);
    print_error_text(fmt::format("\r[{:<{}}] {} of {}, {} left\x1b[K", std::string(width * done / total, '#'), width,
                                 grouped(done), counted(total, "run"),
                                 format_duration(Millis{static_cast<std::int64_t>(seconds_left + 1) * 1000})));
}

void ProgressBar::clear() {
    if (std::exchange(is_shown_, false)) print_error_text("\r\x1b[K");
}

} // namespace npcsim::cli
