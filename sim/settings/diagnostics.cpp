#include "settings/diagnostics.hpp"

#include "core/error.hpp"
#include "settings/name_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim {
namespace {

constexpr std::size_t errors_shown = 20;
constexpr std::size_t warnings_shown = 3;
constexpr std::size_t notes_shown = 10;
constexpr std::size_t shown_when_thorough = 1000;

struct RecordedErrors : InputError {
    explicit RecordedErrors(const Diagnostics& diagnostics)
        : InputError(fmt::format("{}", fmt::join(diagnostics.errors(), "\n"))), recorder(&diagnostics) {}

    const Diagnostics* recorder;
};

std::string located(const Origin& origin, std::string_view problem) {
    return origin.source != nullptr ? fmt::format("{}: {}", origin.describe(), problem) : std::string(problem);
}

} // namespace

Origin Origin::of(std::string name, Source::Kind kind) {
    return {std::make_shared<Source>(Source{std::move(name), kind})};
}

std::string Origin::describe() const {
    if (source == nullptr) return "the defaults";
    if (place == 0 || source->kind == Source::Kind::option) return source->name;
    if (source->kind == Source::Kind::binary) return fmt::format("{}, record {}", source->name, place);
    if (source->kind == Source::Kind::workbook) return fmt::format("{}, row {}", source->name, place);
    if (source->kind == Source::Kind::map_objects) return fmt::format("{}, object {}", source->name, place);
    return fmt::format("{}, line {}", source->name, place);
}

void fail(const Origin& origin, std::string_view problem) { throw InputError(located(origin, problem)); }

void Diagnostics::Group::add(std::size_t shown, const Origin& origin, std::string_view problem) {
    if (first_few.size() < shown) {
        std::string message = located(origin, problem);
        if (std::find(first_few.begin(), first_few.end(), message) != first_few.end()) return;
        first_few.push_back(std::move(message));
    }
    ++count;
}

Diagnostics Diagnostics::thorough() {
    Diagnostics diagnostics;
    diagnostics.thorough_ = true;
    return diagnostics;
}

void Diagnostics::error(const Origin& origin, std::string_view problem) {
    if (advice_.empty() || !shows_next_error()) return errors_.add(max_errors_shown(), origin, problem);
    // An error that was thrown has its place in its text.
    std::string message = located(origin, problem);
    if (const auto advice = advice_.find(message.substr(0, message.find(": "))); advice != advice_.end())
        message += (message.ends_with('.') || message.ends_with('?') ? " " : ". ") + advice->second;
    errors_.add(max_errors_shown(), {}, message);
}

void Diagnostics::advise(const Origin& origin, std::string advice) { advice_[origin.describe()] = std::move(advice); }

std::size_t Diagnostics::max_errors_shown() const { return thorough_ ? shown_when_thorough : errors_shown; }

void Diagnostics::warn(const std::string& kind, const Origin& origin, std::string_view problem) {
    warnings_[kind].add(thorough_ ? shown_when_thorough : warnings_shown, origin, problem);
}

void Diagnostics::note(const Origin& origin, std::string_view text) {
    notes_.add(thorough_ ? shown_when_thorough : notes_shown, origin, text);
}

bool Diagnostics::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const RecordedErrors& stop) {
        if (stop.recorder != this) error({}, stop.what());
    } catch (const InputError& problem) {
        error({}, problem.what());
    }
    return false;
}

std::vector<std::string> Diagnostics::errors() const {
    std::vector<std::string> lines = errors_.first_few;
    if (errors_.count > lines.size()) lines.push_back(fmt::format("and {} more errors", errors_.count - lines.size()));
    return lines;
}

void Diagnostics::stop_on_errors() const {
    if (errors_.count > 0) throw RecordedErrors(*this);
}

void Diagnostics::stop_unless_thorough() const {
    if (!thorough_) stop_on_errors();
}

std::vector<std::string> Diagnostics::warnings() const {
    std::vector<std::string> lines;
    for (const auto& [kind, group] : warnings_) {
        const std::size_t unshown = group.count - group.first_few.size();
        if (unshown == 0 || thorough_) lines.insert(lines.end(), group.first_few.begin(), group.first_few.end());
        if (unshown == 0) continue;
        lines.push_back(thorough_ ? fmt::format("{} more {}", unshown, kind)
                                  : fmt::format("{} {}. The first: {}", group.count, kind, group.first_few.front()));
    }
    return lines;
}

std::vector<std::string> Diagnostics::notes() const {
    std::vector<std::string> lines = notes_.first_few;
    if (notes_.count > lines.size()) lines.push_back(fmt::format("and {} more notes", notes_.count - lines.size()));
    return lines;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
    return NameIndex(candidates).suggestion(name);
}

} // namespace npcsim
