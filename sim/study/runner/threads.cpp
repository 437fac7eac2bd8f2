#include "study/runner/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>

namespace npcsim {
namespace {

#ifndef __SANITIZE_THREAD__
class Pool {
public:
    explicit Pool(int threads) : arena_(threads) {
        // oneTBB's limit holds for the whole process, which may be a program that embeds npcsim. So the limit is only
        // ever raised.
        if (threads > core_count())
            limit_.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
    }

    void for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
        // Without the isolation, a thread that waits for one recording's scenes could start on another recording, and
        // on yet another, and hold the memory and the descriptors of them all.
        arena_.execute([&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); }); });
    }

private:
    std::optional<tbb::global_control> limit_; // without it, oneTBB never starts more threads than there are cores
    tbb::task_arena arena_;
};
#else
/// ThreadSanitizer cannot see how oneTBB synchronises, so it gets plain threads.
class Pool {
public:
    explicit Pool(int threads) : threads_(threads) {}

    void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
        std::atomic<std::size_t> next = 0;
        std::vector<std::future<void>> workers(threads_);
        for (std::future<void>& worker : workers) {
            worker = std::async(std::launch::async, [&] {
                for (std::size_t index = next++; index < count; index = next++) work(index);
            });
        }
        for (std::future<void>& worker : workers) worker.get();
    }

private:
    std::size_t threads_;
};
#endif

} // namespace

int core_count() { return tbb::info::default_concurrency(); }

ForEach thread_pool(int threads) {
    if (threads == 1) return {};
    const auto pool = std::make_shared<Pool>(threads > 0 ? threads : core_count());
    return [pool](std::size_t count, const std::function<void(std::size_t)>& work) { pool->for_each(count, work); };
}

} // namespace npcsim
