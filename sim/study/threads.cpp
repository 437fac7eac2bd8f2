#include "study/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace npcsim {
namespace {

struct Pool {
    explicit Pool(int threads)
        : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)), arena(threads) {}

    tbb::global_control limit; // without it, oneTBB never starts more threads than there are cores
    tbb::task_arena arena;
};

} // namespace

int core_count() { return tbb::info::default_concurrency(); }

ForEach thread_pool(int threads) {
    if (threads == 1) return {};
    const auto pool = std::make_shared<Pool>(threads > 0 ? threads : core_count());
    return [pool](std::size_t count, const std::function<void(std::size_t)>& work) {
        pool->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, work); });
    };
}

} // namespace npcsim
