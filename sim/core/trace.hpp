#pragma once

// How rules report the settings, dice and numbers behind a decision, for `npcsim explain`.

#include "core/ids.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// One setting, die or number that a rule used on its way to a decision. `npcsim explain` prints these.
struct Fact {
    enum class Kind : std::uint8_t {
        setting,
        die,
        number,
        formula,     // a formula with its values, as a line of text
        choice,      // what the actor chose on its turn, as a line of text
        passed_over, // why it did not take a priority entry, as a line of text
    };
    Kind kind = Kind::number;
    std::string name; // a setting's dotted key, a few words, or a line of text
    std::int64_t value = 0;
};

/// Collects the facts behind what one actor does and what happens to it.
struct Tracer {
    std::vector<Fact> facts;
};
using Tracers = std::map<ActorId, Tracer>;

/// Returns null if this actor is not being traced.
[[gnu::cold]] Tracer* tracer_of(Tracers& tracers, ActorId id);

/// The object through which rules report facts. It does nothing unless the actor is being traced. Each call returns its
/// value, so that one expression both reads a setting and reports it.
class Trace {
public:
    Trace() = default;
    explicit Trace(Tracer* tracer) : tracer_(tracer) {}

    explicit operator bool() const { return tracer_ != nullptr; }

    template <class T> T setting(const std::string& row, const char* key, T value) const {
        if (tracer_ != nullptr) [[unlikely]]
            add_setting(row, key, static_cast<std::int64_t>(value));
        return value;
    }
    template <class T> T die(const char* what, T value) const {
        if (tracer_ != nullptr) [[unlikely]]
            add(Fact::Kind::die, what, static_cast<std::int64_t>(value));
        return value;
    }
    template <class T> T number(const char* what, T value) const {
        if (tracer_ != nullptr) [[unlikely]]
            add(Fact::Kind::number, what, static_cast<std::int64_t>(value));
        return value;
    }

    /// These two take whole texts, so call them only if the actor is being traced.
    [[gnu::cold]] void line(Fact::Kind kind, std::string text) const;
    [[gnu::cold]] void setting(std::string path) const;

private:
    [[gnu::cold]] void add(Fact::Kind kind, const char* name, std::int64_t value) const;
    [[gnu::cold]] void add_setting(const std::string& row, const char* key, std::int64_t value) const;

    Tracer* tracer_ = nullptr;
};

} // namespace npcsim
