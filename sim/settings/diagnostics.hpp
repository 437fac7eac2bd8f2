#pragma once

// Errors, warnings and notes about input, each with the file and the place that it concerns.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// A file, or a command-line option, that settings come from.
struct Source {
    enum class Kind : std::uint8_t { text, binary, tuning, option, workbook, map_objects };

    std::string name;
    Kind kind = Kind::text;
};

/// Where something was written: a line of a text file, a record of a binary one, a workbook's row or a map's object.
struct Origin {
    std::shared_ptr<const Source> source;
    std::uint32_t place = 0;

    static Origin of(std::string name, Source::Kind kind = Source::Kind::text);
    /// Returns the same source at another place. A place of 0 keeps this one.
    [[nodiscard]] Origin at(std::uint32_t other_place) const {
        return {source, other_place != 0 ? other_place : place};
    }
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] bool is(Source::Kind kind) const { return source != nullptr && source->kind == kind; }
};

[[noreturn]] void fail(const Origin& origin, std::string_view problem);

class ChangeEffects;

/// Gathers errors and warnings about the input, so that one attempt to load it reports all of them.
class Diagnostics {
public:
    /// Returns the diagnostics that `check` uses. Loading goes on past errors wherever it can, and warnings are not
    /// grouped.
    static Diagnostics thorough();

    /// If set, this gathers which changes have an effect, and its owner warns of the rest after all its loads.
    ChangeEffects* change_effects = nullptr;

    void error(const Origin& origin, std::string_view problem);
    /// Adds a sentence to any later error at this place, for a reader that has a doubt which is no error in itself.
    void advise(const Origin& origin, std::string advice);
    /// Once this is false, further errors are only counted, so a costly message need not be worked out.
    [[nodiscard]] bool shows_next_error() const { return errors_.first_few.size() < max_errors_shown(); }
    /// `kind` describes such warnings in the plural, as in "NPC types are unused". Many warnings of one kind are
    /// grouped.
    void warn(const std::string& kind, const Origin& origin, std::string_view problem);

    /// Says how an input was read, where nothing need be wrong with it.
    void note(const Origin& origin, std::string_view text);

    /// Runs `work`, and records an InputError that it throws as an error. Returns whether `work` succeeded.
    bool attempt(const std::function<void()>& work);
    /// Notes a key whose value was refused, so that a later check does not also report the key as missing.
    void refuse(const std::string& path) { refused_.insert(path); }
    [[nodiscard]] bool has_refused(const std::string& path) const { return refused_.contains(path); }

    /// Throws an InputError with a line for each error, if there are any.
    void stop_on_errors() const;
    /// Does as `stop_on_errors`, unless the diagnostics are thorough.
    void stop_unless_thorough() const;
    [[nodiscard]] std::vector<std::string> errors() const;
    [[nodiscard]] std::vector<std::string> warnings() const;
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    struct Group {
        std::vector<std::string> first_few;
        std::size_t count = 0;

        void add(std::size_t shown, const Origin& origin, std::string_view problem);
    };

    [[nodiscard]] std::size_t max_errors_shown() const;

    bool thorough_ = false;
    Group errors_;
    std::map<std::string, std::string, std::less<>> advice_; // by the place, as a message starts with it
    std::set<std::string> refused_;
    std::map<std::string, Group> warnings_;
    Group notes_;
};

/// Returns `NameIndex::suggestion` for one error. Where many errors may share many candidates, keep a `NameIndex`.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

} // namespace npcsim
