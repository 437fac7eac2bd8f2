#include "formats/io/output_log.hpp"

#include <fmt/format.h>

namespace npcsim {

OutputLog& OutputLog::instance() {
    // The log is never destroyed, since another thread may abandon the process while it exits.
    static auto* const log = new OutputLog;
    return *log;
}

void OutputLog::start() {
    const auto held = lock();
    is_started_ = true;
    outputs_.clear();
}

void OutputLog::expect(const Path& output) {
    const auto held = lock();
    if (is_started_ && !output.empty()) outputs_.try_emplace(output);
}

void OutputLog::note_begun(const Path& output, const Path& place) {
    const auto held = lock();
    if (is_started_ && !temporaries_.contains(output.parent_path())) outputs_[output] = {false, place};
}

void OutputLog::note_written(const Path& output) {
    const auto held = lock();
    if (is_started_ && !temporaries_.contains(output.parent_path())) outputs_[output] = {true, {}};
}

void OutputLog::add_temporary(const Path& path) {
    const auto held = lock();
    temporaries_.insert(path);
}

void OutputLog::remove_temporary(const Path& path) {
    const auto held = lock();
    std::error_code ignored;
    if (temporaries_.erase(path) > 0) std::filesystem::remove_all(path, ignored);
}

void OutputLog::keep_temporary(const Path& path) {
    const auto held = lock();
    temporaries_.erase(path);
}

void OutputLog::set_rescue(std::function<std::string()> rescue) {
    const std::scoped_lock held(rescue_mutex_);
    rescue_ = std::move(rescue);
}

std::string OutputLog::summary() {
    const auto held = lock();
    std::string lines;
    for (const auto& [output, entry] : outputs_) {
        const std::string name = output == standard_output_name ? "standard output" : output.string();
        if (entry.is_written) lines += fmt::format("{} was written.\n", name);
        else if (entry.begun_in.empty()) lines += fmt::format("{} was not written.\n", name);
        else if (entry.begun_in == output) lines += fmt::format("{} was written only in part.\n", name);
        else lines += fmt::format("{} was not written. Its first part is kept in {}.\n", name, entry.begun_in.string());
    }
    return lines + (lines.empty() ? "No file was written." : "No other file was changed.");
}

std::string OutputLog::abandon() {
    rescue_mutex_.lock();
    std::string message = rescue_ ? rescue_() : "";
    mutex_.lock();
    std::error_code ignored;
    for (const Path& path : temporaries_) std::filesystem::remove_all(path, ignored);
    return message;
}

} // namespace npcsim
