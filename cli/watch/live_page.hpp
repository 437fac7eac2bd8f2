#pragma once

#include "formats/io/output_files.hpp"

namespace npcsim::cli {

/// Opens a page in the browser. If there is none, that is only a warning, since the page has been written.
void show_in_browser(const Path& page);

/// The one browser tab of `--watch --open`. It shows a temporary copy of the latest report, with a script added that
/// polls a status file beside it. So no server is needed, and the report that the user keeps stays as it is.
class LivePage {
public:
    /// Shows this report, in a new tab only the first time.
    void show(const Path& report);
    /// Puts a line above the report, to say why it is out of date.
    void show_notice(const std::string& notice) const;

private:
    ScratchFile folder_;
    std::int64_t version_ = 0;
};

} // namespace npcsim::cli
