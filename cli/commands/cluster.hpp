#pragma once

#include "study/runner/study.hpp"

#include <memory>

namespace npcsim::cli {

/// Whether a launcher such as mpirun started this process along with others.
bool is_one_of_many_ranks();

/// Joins the other ranks if a launcher such as mpirun started this process, and only then loads MPI. Otherwise the
/// cluster is this process alone.
std::unique_ptr<Cluster> join_cluster();

} // namespace npcsim::cli
