#pragma once

#include <atomic>
#include <stdexcept>

namespace npcsim {

/// Thrown by a job that was asked to stop before its end.
class Cancelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Lets another thread, or a signal handler, stop a long job. The job checks the token between its steps.
class CancelToken {
public:
    /// A token that is never cancelled.
    CancelToken() = default;
    /// The job stops once `flag` is set. The flag must outlive the job.
    explicit CancelToken(const std::atomic<bool>& flag) : flag_(&flag) {}

    [[nodiscard]] bool is_cancelled() const { return flag_ != nullptr && flag_->load(std::memory_order_relaxed); }
    void throw_if_cancelled() const {
        if (is_cancelled()) [[unlikely]]
            throw Cancelled("stopped before the end");
    }

private:
    const std::atomic<bool>* flag_ = nullptr;
};

} // namespace npcsim
