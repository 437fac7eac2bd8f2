#include "watch/watched_files.hpp"

#include <algorithm>
#include <thread>

namespace npcsim::cli {

WatchedFiles::WatchedFiles() {
    // A file is looked at before it is read, so that a save in between is not missed.
    observe_reads([this](const Path& path) {
        const std::scoped_lock lock(mutex_);
        if (!as_read_.contains(path)) as_read_[path] = look_at(path, true);
    });
}

WatchedFiles::~WatchedFiles() { stop_noting(); }

WatchedFiles::Sighting WatchedFiles::look_at(const Path& path, bool tries_to_open) {
    const std::optional<platform::FileState> state = platform::state_of(path);
    return {state, state && tries_to_open && !FileHandle(platform::open_file(path, platform::Access::read))};
}

WatchedFiles::Sightings WatchedFiles::as_read() const {
    const std::scoped_lock lock(mutex_);
    return as_read_;
}

std::int64_t WatchedFiles::found_count() const {
    return std::ranges::count_if(as_read(), [](const auto& file) { return file.second.state.has_value(); });
}

WatchedFiles::Sightings WatchedFiles::changes() const {
    Sightings changed;
    for (const auto& [path, before] : as_read()) {
        // On Windows an open file can get in the way of a save, so one that is plainly unchanged is left closed.
        if (look_at(path, before.is_locked) != before) changed[path] = look_at(path, true);
    }
    return changed;
}

std::vector<Path> WatchedFiles::changed() const {
    std::vector<Path> paths;
    for (const auto& [path, now] : changes()) paths.push_back(path);
    return paths;
}

std::vector<Path> WatchedFiles::wait_for_save(CancelToken stop, bool has_begun) const {
    constexpr std::chrono::milliseconds between_looks{100};
    constexpr int looks_to_settle = 2;
    // In the middle of a save a file may be absent, empty or locked. Only if that lasts is it an error to report.
    constexpr int looks_to_give_up = 20;
    const auto is_half_saved = [](const auto& file) {
        return !file.second.state || file.second.state->size == 0 || file.second.is_locked;
    };
    Sightings last;
    for (int same_looks = 0; !stop.is_cancelled(); std::this_thread::sleep_for(between_looks)) {
        Sightings now = changes();
        same_looks = now == last && (has_begun || !now.empty()) ? same_looks + 1 : 0;
        last = std::move(now);
        if (same_looks >= (std::ranges::any_of(last, is_half_saved) ? looks_to_give_up : looks_to_settle))
            return changed();
    }
    return {};
}

} // namespace npcsim::cli
