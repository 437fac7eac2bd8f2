#pragma once

#include "core/cancel.hpp"

namespace npcsim::cli {

/// Sets up signals and the standard streams, so that whatever befalls the process becomes an error to report.
void prepare_process();

/// The token that Ctrl-C cancels.
CancelToken interrupt_token();

} // namespace npcsim::cli
