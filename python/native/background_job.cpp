#include "background_job.hpp"

#include <thread>

namespace npcsim::python {

ops::Context BackgroundJob::Shared::context() {
    const auto add_message = [this](std::string_view kind, const std::string& text) {
        const std::scoped_lock lock(mutex);
        messages.emplace_back(kind, text);
    };
    ops::Context made{.cancel = CancelToken(is_cancelled)};
    made.message = [=](ops::MessageKind kind, const std::string& text) { add_message(word(kind), text); };
    made.status = [=](const std::string& text) { add_message("status", text); };
    made.progress = [this](std::int64_t done, std::int64_t total) {
        const std::scoped_lock lock(mutex);
        progress = {done, total};
    };
    return made;
}

BackgroundJob::BackgroundJob(Options options, Work work) {
    auto run = [shared = shared_, options = std::move(options), work = std::move(work)] {
        ops::Context context = shared->context();
        context.threads = static_cast<int>(options.number("--threads", 1, ops::max_threads).value_or(0));
        if (options.choice("--schedule", {"events", "poll"}) == "poll") context.schedule = Schedule::poll;
        return work(options, context);
    };
    std::packaged_task<MakeResult()> task(std::move(run));
    outcome_ = task.get_future();
    // Loading a scenario cannot be cancelled, and a second Ctrl-C must not have to wait for it.
    std::thread(std::move(task)).detach();
}

bool BackgroundJob::wait(double seconds) const {
    std::future_status status{};
    without_gil([&] { status = outcome_.wait_for(std::chrono::duration<double>(seconds)); });
    return status == std::future_status::ready;
}

py::tuple BackgroundJob::progress() const {
    std::unique_lock lock(shared_->mutex);
    const auto [done, total] = shared_->progress;
    lock.unlock();
    return py::make_tuple(done, total);
}

py::list BackgroundJob::take_messages() {
    std::unique_lock lock(shared_->mutex);
    const auto messages = std::exchange(shared_->messages, {});
    lock.unlock();
    py::list taken;
    for (const auto& [kind, text] : messages) taken.append(py::make_tuple(python_text(kind), python_message(text)));
    return taken;
}

} // namespace npcsim::python
