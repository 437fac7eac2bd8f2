#pragma once

#include "study/runner/study.hpp"

/// The one function of the module that is linked with MPI. The caller owns the result.
extern "C" npcsim::Cluster* npcsim_join_mpi();
