#pragma once

namespace npcsim::cli {

/// Sets up signals and the standard streams, so that whatever befalls the process becomes an error to report.
void prepare_process();

} // namespace npcsim::cli
