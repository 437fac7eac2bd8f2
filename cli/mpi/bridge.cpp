#include "bridge.hpp"

#define OMPI_SKIP_MPICXX 1
#include <mpi.h>

namespace npcsim {
namespace {

class MpiCluster : public Cluster {
public:
    MpiCluster() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }
    MpiCluster(const MpiCluster&) = delete;
    MpiCluster& operator=(const MpiCluster&) = delete;
    ~MpiCluster() override { MPI_Finalize(); }

    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int size() const override { return size_; }

    std::vector<std::string> exchange(const std::string& message) override {
        constexpr std::uint64_t largest_piece = 1 << 30;
        std::vector<std::string> messages(static_cast<std::size_t>(size_));
        messages[rank_] = message;
        for (int sender = 0; sender < size_; ++sender) {
            std::uint64_t length = messages[sender].size();
            MPI_Bcast(&length, 1, MPI_UINT64_T, sender, MPI_COMM_WORLD);
            messages[sender].resize(length);
            for (std::uint64_t sent = 0; sent < length; sent += largest_piece) {
                MPI_Bcast(&messages[sender][sent], static_cast<int>(std::min(length - sent, largest_piece)), MPI_BYTE,
                          sender, MPI_COMM_WORLD);
            }
        }
        return messages;
    }

private:
    int rank_ = 0;
    int size_ = 1;
};

} // namespace
} // namespace npcsim

npcsim::Cluster* npcsim_join_mpi() { return new npcsim::MpiCluster; }
