#pragma once

// Runs a job on a thread that never touches Python. The calling thread stays in Python, where it shows the progress,
// issues the warnings and notices Ctrl-C: see npcsim/_waiting.py.

#include "objects.hpp"
#include "ops/context.hpp"
#include "options.hpp"

#include <future>
#include <mutex>

namespace npcsim::python {

class BackgroundJob {
public:
    using Work = std::function<MakeResult(const Options&, const ops::Context&)>;

    /// Starts the work.
    BackgroundJob(Options options, Work work);
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;
    /// Cancels the work, but does not wait for it.
    ~BackgroundJob() { cancel(); }

    /// Waits for at most this long, and returns whether the work has ended.
    [[nodiscard]] bool wait(double seconds) const;
    void cancel() { shared_->is_cancelled = true; }
    /// The work done, and the total.
    [[nodiscard]] py::tuple progress() const;
    /// Each `(kind, text)` since the last call. The kinds are "note", "warning" and "status".
    py::list take_messages();
    /// The result of work that has ended. Throws what the work threw.
    [[nodiscard]] py::object result() const { return outcome_.get()(); }

private:
    struct Shared {
        std::atomic<bool> is_cancelled = false;
        std::mutex mutex;
        std::pair<std::int64_t, std::int64_t> progress;
        std::vector<std::pair<std::string_view, std::string>> messages;

        ops::Context context();
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    std::shared_future<MakeResult> outcome_;
};

} // namespace npcsim::python
