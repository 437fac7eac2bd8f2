#pragma once

// The groups of options that several commands have.

#include "formats/loader.hpp"
#include "ops/context.hpp"
#include "ops/support/moment.hpp"
#include "options/arguments.hpp"

namespace npcsim::cli {

/// The details of the binary files' layout that the files themselves do not state.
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
    /// Declares only the options that change a world, for a command that names its worlds in another way.
    void declare_changes(Arguments& arguments);
    [[nodiscard]] Inputs changes() const;
    /// Throws InputError for options that do not go together.
    [[nodiscard]] Inputs inputs() const;
    /// As `inputs`, for a branch, whose world comes from a recording.
    [[nodiscard]] Inputs inputs_for_branch() const;
    /// With --dict there is no scenario, so the first positional argument is a tuning. This moves it to the front of
    /// `names`.
    void take_leading_tuning(std::vector<std::string>& names);

private:
    [[nodiscard]] bool is_bare() const {
        return !dict.empty() || !pos.empty() || !map.empty() || players || layout.any();
    }
};

/// Declares `--at`, and the option that gives the same moment as a tick.
void declare_moment(Arguments& arguments, ops::Moment& moment, const char* tick_option);

/// How to run a job. None of these options changes a result.
struct EngineOptions {
    std::string schedule;
    std::optional<std::int64_t> threads;

    void declare(Arguments& arguments);
    /// `terminal_context` with these options.
    [[nodiscard]] ops::Context context(bool quiet) const;
};

/// The context of a job that Ctrl-C cancels, and whose notes and warnings go to standard error unless it is `quiet`.
ops::Context terminal_context(bool quiet = false);

/// Declares `--by skill`, which asks for the meter.
void declare_meter(Arguments& arguments, std::string& by);

} // namespace npcsim::cli
