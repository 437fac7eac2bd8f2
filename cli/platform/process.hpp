#pragma once

#include "core/cancel.hpp"

namespace npcsim::cli {

/// Sets up the standard streams and the signals. A closed pipe becomes an error to report, and every signal that would
/// end the process cancels `interrupt_token` instead.
///
/// A job may be deep in work that never looks at the token, or may wait on a pipe. So if the process is still there
/// half a second after such a signal, another thread calls `abandon`, which must end the process.
void prepare_process(void (*abandon)());

/// The token that Ctrl-C and the other signals cancel.
CancelToken interrupt_token();

} // namespace npcsim::cli
