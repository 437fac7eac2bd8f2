#pragma once

// npcsim's whole C++ API. It needs C++17. What is in `npcsim::api` stays in every later release.
//
// Members are only ever added at the end of a struct, with a default that changes nothing, and values at the end
// of an enumeration.

#include <npcsim/jobs.hpp>
#include <npcsim/simulation.hpp>
