#pragma once

// How every job writes: it checks its outputs before the work, and replaces files only after the work.

#include "core/cancel.hpp"
#include "formats/io/files.hpp"
#include "settings/value.hpp"

namespace npcsim::ops {

/// Paths, each with the bytes to write there.
using FileContents = std::vector<std::pair<Path, std::string>>;

/// An HTML page to write. A job makes the page's data, and the front end has the scripts that show it.
struct PageOutput {
    Path path{}; // empty: no page is wanted
    std::function<std::string(const Value& data)> render{};
};

/// Throws InputError for an output that is an input, is another output, or cannot be written. Empty paths are skipped.
void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// Writes all of the files or none. Throws Cancelled instead if the job has been cancelled.
void write_outputs(const FileContents& files, CancelToken cancel);

} // namespace npcsim::ops
