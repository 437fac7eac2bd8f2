#include "text/progress_bar.hpp"

#include "formats/output/wording.hpp"
#include "platform/text.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {

bool ProgressBar::can_be_shown() { return platform::is_terminal(stderr); }

void ProgressBar::show(std::int64_t done, std::int64_t total) {
    constexpr std::int64_t width = 30;
    const Clock::time_point now = Clock::now();
    if (std::exchange(last_done_, done) > done) std::tie(started_, done_at_start_) = std::pair(now, done);
    if (now - last_shown_ < std::chrono::milliseconds(is_terminal_ ? 100 : 5000) || done == done_at_start_) return;
    last_shown_ = now;

    const double seconds_left = std::chrono::duration<double>(now - started_).count() *
                                static_cast<double>(total - done) / static_cast<double>(done - done_at_start_);
    const std::string text = fmt::format("{} of {}, {} left", grouped(done), counted(total, "run"),
                                         format_duration(Millis{static_cast<std::int64_t>(seconds_left + 1) * 1000}));
    if (!is_terminal_) return print(text);
    is_shown_ = true;
    print_error_text(fmt::format("\r[{:<{}}] {}\x1b[K", std::string(width * done / total, '#'), width, text));
}

void ProgressBar::print(const std::string& text) {
    clear();
    last_shown_ = Clock::now();
    report("progress", text);
}

void ProgressBar::clear() {
    if (std::exchange(is_shown_, false)) print_error_text("\r\x1b[K");
}

} // namespace npcsim::cli
