#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npcsim::fuzz {

using Seeds = std::vector<std::string>;

/// One kind of input, taken as far as the program takes it.
struct Target {
    std::string_view name;
    /// Runs one input. It may throw InputError. Any other failure is a bug.
    void (*run)(std::string_view input) = nullptr;
    /// Returns valid inputs, made from the project's own files.
    Seeds (*seeds)() = nullptr;
};

Target dictionary_target();
Target points_target();
Target csv_target();
Target workbook_target();
Target map_target();
Target scenario_target();
Target formula_target();
Target recording_target();
Target snapshot_target();
Target saved_world_target();
Target results_target();
Target hercules_target();
Target rathena_target();

} // namespace npcsim::fuzz
