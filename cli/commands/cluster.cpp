#include "commands/cluster.hpp"

#include "core/error.hpp"
#include "mpi/bridge.hpp"
#include "platform/process.hpp"
#include "settings/numbers.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>

namespace npcsim::cli {
bool is_one_of_many_ranks() {
    constexpr std::array launchers_sizes{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
    return std::any_of(launchers_sizes.begin(), launchers_sizes.end(), [](const char* name) {
        const char* size = std::getenv(name);
        return size != nullptr && parse_integer(size).value_or(1) > 1;
    });
}

std::unique_ptr<Cluster> join_cluster() {
    if (!is_one_of_many_ranks()) return std::make_unique<Cluster>();
    void* entry = nullptr;
    try {
        entry = platform::load_function("libnpcsim_mpi.so", "npcsim_join_mpi");
    } catch (const InputError& problem) {
        throw InputError(fmt::format("this npcsim cannot use MPI ({}). Install the npcsim-mpi package, build it with "
                                     "Open MPI installed, or use --shard and merge.",
                                     problem.what()));
    }
    return std::unique_ptr<Cluster>(reinterpret_cast<decltype(&npcsim_join_mpi)>(entry)());
}

} // namespace npcsim::cli
