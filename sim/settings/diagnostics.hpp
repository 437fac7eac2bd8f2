#pragma once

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
    /// The same source at another place, unless that is 0.
    [[nodiscard]] Origin at(std::uint32_t other_place) const {
        return {source, other_place != 0 ? other_place : place};
    }
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] bool is(Source::Kind kind) const { return source != nullptr && source->kind == kind; }
};

[[noreturn]] void fail(const Origin& origin, std::string_view problem);

/// Gathers what is wrong with the input, so that one attempt reports all of it.
class Diagnostics {
public:
    /// For `check`: it goes on past errors wherever it can, and groups nothing.
    static Diagnostics thorough();

    void error(const Origin& origin, std::string_view problem);
    /// `kind` says in a few plural words what warnings like this are about. Many of a kind are grouped.
    void warn(const std::string& kind, const Origin& origin, std::string_view problem);

    /// Records what `work` throws as an error, and says whether it came through.
    bool attempt(const std::function<void()>& work);
    /// Notes a key whose value was refused, so that nobody goes on to report it as missing.
    void refuse(const std::string& path) { refused_.insert(path); }
    [[nodiscard]] bool has_refused(const std::string& path) const { return refused_.contains(path); }

    /// Throws an InputError with a line for each error, if there are any.
    void stop_on_errors() const;
    /// The same, where a thorough check could go on.
    void stop_unless_thorough() const;
    [[nodiscard]] std::vector<std::string> errors() const;
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Group {
        std::vector<std::string> first_few;
        std::size_t count = 0;

        void add(std::size_t shown, const Origin& origin, std::string_view problem);
    };

    bool thorough_ = false;
    Group errors_;
    std::set<std::string> refused_;
    std::map<std::string, Group> warnings_;
};

/// How many insertions, deletions, replacements and swaps of neighbours turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The candidate most like `name`. Empty if none is within `max_edits`.
std::string nearest_name(std::string_view name, const std::vector<std::string>& candidates, std::size_t max_edits);

/// The end of an error about an unknown name: the nearest candidate, or else a few of them.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

} // namespace npcsim
