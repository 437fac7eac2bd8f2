#include "engine/version.hpp"

#include "npcsim/npcsim.hpp"
#include "replay/recording/chunk_file.hpp"

npcsim::api::Version npcsim::api::version() { return {NPCSIM_VERSION, recording_format, rules_revision}; }
