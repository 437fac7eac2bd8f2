#pragma once

// How every job writes: it checks its outputs before the work, and replaces files only after the work.

#include "formats/io/output_files.hpp"
#include "settings/value.hpp"

namespace npcsim::ops {

/// An HTML page to write. A job makes the page's data, and the front end has the scripts that show it.
struct PageOutput {
    Path path{}; // empty: no page is wanted
    std::function<std::string(const Value& data)> render{};
};

/// Throws InputError for an output that is an input, is another output, or cannot be written. Empty paths are skipped.
void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// Throws InputError if a job that writes a folder of files is given standard output.
void check_is_folder_name(const Path& folder);

} // namespace npcsim::ops
