#pragma once

#include "engine/world.hpp"
#include "formats/loader.hpp"
#include "options/arguments.hpp"
#include "replay/recording/recording.hpp"

namespace npcsim::cli {

/// What the binary files cannot say about themselves.
struct LayoutOptions {
    std::optional<std::int64_t> record_size;
    std::optional<std::int64_t> name_bytes;
    std::string encoding;
    std::string pos_interval;

    void declare(Arguments& arguments);
    [[nodiscard]] bool any() const { return record_size || name_bytes || !encoding.empty() || !pos_interval.empty(); }
    [[nodiscard]] DictionaryOptions dictionary() const;
    [[nodiscard]] IntervalUnit interval_unit() const {
        return pos_interval == "s" ? IntervalUnit::seconds : IntervalUnit::milliseconds;
    }
};

/// Which world to run, and how to change it.
struct InputOptions {
    std::string scenario;
    std::string dict;
    std::string pos;
    std::string map;
    std::optional<std::int64_t> players;
    LayoutOptions layout;
    std::vector<std::string> tunings;
    std::vector<std::string> sets;
    std::optional<std::int64_t> seed;
    std::string duration;
    std::optional<std::int64_t> ticks;

    void declare(Arguments& arguments);
    /// Throws InputError for options that do not go together.
    [[nodiscard]] Inputs inputs() const;
    /// The same on top of a recorded scenario.
    [[nodiscard]] Inputs inputs_on(const Scenario& base) const;
    /// With --dict, the first name on the command line is no scenario but the first of these.
    void take_leading_tuning(std::vector<std::string>& names);

private:
    [[nodiscard]] bool is_bare() const {
        return !dict.empty() || !pos.empty() || !map.empty() || players || layout.any();
    }
    [[nodiscard]] Inputs changes() const;
};

/// A scenario with one more tuning.
struct VariantInputs {
    std::string name;
    Inputs inputs;
};

/// One for each tuning file and each `--try`. Every `--set` still comes after a file, and before a `--try`.
std::vector<VariantInputs> variants_of(const Inputs& base, const std::vector<std::string>& files,
                                       const std::vector<std::string>& tries);

/// A moment of a recording, as a tick or as a time.
struct MomentOptions {
    std::optional<std::int64_t> tick;
    std::string time;

    void declare(Arguments& arguments, const char* tick_option);
    [[nodiscard]] bool is_given() const { return tick || !time.empty(); }
    /// The last tick if none is given. Throws InputError for one that the recording does not have.
    [[nodiscard]] Tick in(const Recording& recording, Tick earliest = Tick{1}) const;
};

/// How to run it. None of these changes a result.
struct EngineOptions {
    std::string schedule;
    std::optional<std::int64_t> threads;

    void declare(Arguments& arguments);
    [[nodiscard]] WorldOptions world() const;
};

} // namespace npcsim::cli
