#pragma once

// How every command writes: it checks its outputs before the work, and replaces files only after it.

#include "formats/io/files.hpp"

namespace npcsim {

/// Throws InputError for an output that is an input, is another output, or cannot be written. Empty paths are skipped.
void check_before_work(const std::vector<Path>& outputs, const std::vector<Path>& inputs);

/// As `write_files`, but after Ctrl-C it throws Interrupted instead.
void write_outputs(const std::vector<std::pair<Path, std::string>>& files);

} // namespace npcsim
