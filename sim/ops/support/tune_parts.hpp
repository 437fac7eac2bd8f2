#pragma once

// What `tune` and `fit` share: reading the request, wording an outcome, and writing the tuning.

#include "formats/io/output_files.hpp"
#include "ops/tune.hpp"

namespace npcsim::ops {

/// Reads `--vary`, which must be a range. Throws InputError.
Axis range_to_search(const std::string& vary);

/// The parts of a key such as `npc."*".hp`, without its quotes and without a final `*`, `+` or `-`.
std::vector<std::string> parts_of_key(const std::string& key);

/// `--target`, in its two halves.
struct Target {
    std::string metric;
    std::string wanted; // a number, a time or a formula

    /// Throws InputError.
    static Target parse(const std::string& text);
    /// A formula may use the keys of `row`, such as "npc.7", without that prefix. Throws InputError.
    [[nodiscard]] Goal goal_for(const TuneRequest& request, const Settings& settings, const std::string& row) const;
};

/// Says what a search came to. `assignment` sets the value that came nearest.
std::string outcome_text(const Tuned& search, const Goal& goal, const std::string& assignment);

/// The line of a tuning file that does what `--set` would.
std::string tuning_line(const Axis& axis, const Value& value);

/// The name that the tuning would get now, for checking before the work.
Path proposed_tuning_file(const TuneRequest& request);
/// Writes the other files, and the tuning unless it is empty. Returns the tuning's name, if it was written.
Path write_tuning(const TuneRequest& request, const std::string& tuning, FileContents others, const Context& context);

} // namespace npcsim::ops
