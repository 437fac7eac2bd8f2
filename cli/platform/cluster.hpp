#pragma once

#include "study/runner/study.hpp"

#include <memory>

namespace npcsim::cli {

/// Joins the other ranks if a launcher such as mpirun started this process, and only then loads MPI. Otherwise the
/// cluster is this process alone.
std::unique_ptr<Cluster> join_cluster();

} // namespace npcsim::cli
