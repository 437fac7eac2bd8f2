#pragma once

#include "arguments.hpp"
#include "engine/world.hpp"
#include "formats/loader.hpp"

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
};

/// How to run it. None of these changes a result.
struct EngineOptions {
    std::string schedule;
    std::optional<std::int64_t> threads;

    void declare(Arguments& arguments);
    [[nodiscard]] WorldOptions world() const;
};

} // namespace npcsim::cli
