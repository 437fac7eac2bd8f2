#include "platform/study_session.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "mpi/bridge.hpp"
#include "settings/numbers.hpp"
#include "study/runner/threads.hpp"
#include "text/terminal.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

namespace npcsim::cli {
namespace {

bool is_one_of_many_ranks() {
    constexpr std::array launchers_sizes{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
    return std::any_of(launchers_sizes.begin(), launchers_sizes.end(), [](const char* name) {
        const char* size = std::getenv(name);
        return size != nullptr && parse_integer(size).value_or(1) > 1;
    });
}

std::unique_ptr<Cluster> join_cluster() {
    if (!is_one_of_many_ranks()) return std::make_unique<Cluster>();
    void* module = dlopen("libnpcsim_mpi.so", RTLD_NOW | RTLD_GLOBAL);
    void* entry = module != nullptr ? dlsym(module, "npcsim_join_mpi") : nullptr;
    if (entry == nullptr)
        throw InputError(fmt::format("this npcsim cannot use MPI ({}). Install the npcsim-mpi package, build it with "
                                     "Open MPI installed, or use --shard and merge.",
                                     dlerror()));
    return std::unique_ptr<Cluster>(reinterpret_cast<decltype(&npcsim_join_mpi)>(entry)());
}

} // namespace

Crew::Crew(const EngineOptions& options, bool quiet) : cluster_(join_cluster()) {
    const WorldOptions world = options.world();
    pool_ = {world.for_each, static_cast<std::size_t>(options.threads.value_or(core_count())), world.schedule,
             cluster_.get()};
    if (!leads()) mute_output();
    if (!quiet && leads() && isatty(STDERR_FILENO) != 0)
        pool_.progress = [this](std::int64_t done, std::int64_t wanted) { show_progress(done, wanted); };
}

void Crew::all_or_none(const std::function<void()>& prepare) {
    std::string problem;
    try {
        prepare();
    } catch (const InputError& error) {
        problem = error.what();
    }
    for (const std::string& reply : cluster_->exchange(problem)) {
        if (!reply.empty()) throw InputError(reply);
    }
}

void Crew::show_progress(std::int64_t done, std::int64_t wanted) {
    constexpr std::int64_t width = 30;
    const Clock::time_point now = Clock::now();
    if (std::exchange(last_done_, done) > done) std::tie(started_, done_at_start_) = std::pair(now, done);
    if (now - last_shown_ < std::chrono::milliseconds(100) || done == done_at_start_) return;
    last_shown_ = now;
    is_shown_ = true;
    const double seconds_left = std::chrono::duration<double>(now - started_).count() *
                                static_cast<double>(wanted - done) / static_cast<double>(done - done_at_start_);
    print_error_text(fmt::format("\r[{:<{}}] {} of {}, {} left\x1b[K", std::string(width * done / wanted, '#'), width,
                                 grouped(done), counted(wanted, "run"),
                                 format_duration(Millis{static_cast<std::int64_t>(seconds_left + 1) * 1000})));
}

void Crew::clear_progress() {
    if (std::exchange(is_shown_, false)) print_error_text("\r\x1b[K");
}

} // namespace npcsim::cli
