#include "ops/context.hpp"

#include "core/error.hpp"
#include "study/runner/threads.hpp"

namespace npcsim::ops {

void Context::report_status(const std::string& text) const {
    if (status) status(text);
}

void Context::note(const std::string& text) const {
    if (message) message(MessageKind::note, text);
}

void Context::warn(const std::string& text) const {
    if (message) message(MessageKind::warning, text);
}

void Context::warn(const Diagnostics& diagnostics) const {
    for (const std::string& text : diagnostics.notes()) note(text);
    for (const std::string& warning : diagnostics.warnings()) warn(warning);
}

WorldOptions Context::world_options() const {
    return {.schedule = schedule, .for_each = thread_pool(threads), .cancel = cancel};
}

WorkerPool Context::worker_pool() const {
    return {thread_pool(threads),
            static_cast<std::size_t>(threads > 0 ? threads : core_count()),
            schedule,
            cluster,
            progress,
            cancel};
}

void Context::prepare_together(const std::function<void()>& prepare) const {
    if (cluster == nullptr) return prepare();
    std::string problem;
    try {
        prepare();
    } catch (const InputError& error) {
        problem = error.what();
    }
    for (const std::string& reply : cluster->exchange(problem)) {
        if (!reply.empty()) throw InputError(reply);
    }
}

} // namespace npcsim::ops
