#include "options.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::python {
namespace {

std::int64_t number_within(std::string_view name, const std::string& given, std::int64_t min, std::int64_t max) {
    const std::optional<std::int64_t> value = parse_integer(given);
    if (!value || *value < min || *value > max)
        throw InputError(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, min, max, given));
    return *value;
}

BareWorld bare_world_of(const Options& options) {
    const auto bytes = [&](std::string_view name) { return options.number(name, 1, max_record_bytes); };
    BareWorld world{options.text("--dict"),
                    options.text("--pos"),
                    options.text("--map"),
                    options.number("--players", 0, max_actors),
                    {bytes("--record-size"), bytes("--name-bytes"), std::nullopt}};
    if (options.has("--encoding"))
        world.dict_options.encoding = name_encoding(options.choice("--encoding", {"gbk", "utf-8"}));
    if (options.has("--pos-interval")) world.pos_interval = options.choice("--pos-interval", {"ms", "s"});
    return world;
}

} // namespace

std::string Options::text(std::string_view name, const std::string& otherwise) const {
    if (!has(name)) return otherwise;
    if (tree_[name].text().empty()) throw InputError(fmt::format("{}: it is empty", name));
    return tree_[name].text();
}

std::vector<std::string> Options::texts(std::string_view name) const {
    std::vector<std::string> all;
    if (!has(name)) return all;
    for (const Value& one : tree_[name].list()) all.push_back(one.text());
    return all;
}

std::optional<Path> Options::optional_path(std::string_view name) const {
    if (tree_[name].is<std::string>()) return text(name);
    return flag(name) ? std::optional(Path()) : std::nullopt;
}

std::optional<std::int64_t> Options::number(std::string_view name, std::int64_t min, std::int64_t max) const {
    return has(name) ? std::optional(number_within(name, tree_[name].text(), min, max)) : std::nullopt;
}

std::vector<std::int64_t> Options::numbers(std::string_view name, std::int64_t min, std::int64_t max) const {
    std::vector<std::int64_t> all;
    for (const std::string& given : texts(name)) all.push_back(number_within(name, given, min, max));
    return all;
}

std::string Options::choice(std::string_view name, const std::vector<std::string_view>& choices) const {
    if (!has(name)) return "";
    const std::string& given = tree_[name].text();
    std::string chosen = lower_case(given);
    if (std::ranges::count(choices, chosen) == 0)
        throw InputError(fmt::format("{} must be one of {}, not '{}'", name, fmt::join(choices, ", "), given));
    return chosen;
}

std::optional<std::uint32_t> Options::ticks(std::string_view name, const Content& content) const {
    if (!has(name)) return std::nullopt;
    const std::string& given = tree_[name].text();
    std::optional<std::int64_t> count = parse_integer(given);
    if (const std::optional<Millis> time = count ? std::nullopt : parse_duration(given))
        count = time->n / content.run.tick_ms;
    if (!count || *count < 0)
        throw InputError(fmt::format("{} must be a whole number of ticks, or a time with a unit such as 90s, not '{}'",
                                     name, given));
    return static_cast<std::uint32_t>(std::min(*count, max_ticks));
}

Inputs Options::inputs() const {
    if (has("--ticks") && has("--duration")) throw InputError("give --duration or --ticks, not both");
    const std::vector<std::string> tunings = texts("--tuning");
    Inputs result{
        text("scenario"), std::nullopt, {tunings.begin(), tunings.end()}, {}, number("--ticks", 0, max_ticks)};
    if (has("--dict")) result.bare = bare_world_of(*this);
    for (const std::string& assignment : texts("--set"))
        result.overrides.push_back({"--set " + assignment, assignment});
    if (const auto seed = number("--seed", 0, std::numeric_limits<std::int64_t>::max()))
        result.overrides.push_back({"--seed", "seed=" + std::to_string(*seed)});
    if (has("--duration")) result.overrides.push_back({"--duration", "duration=" + text("--duration")});
    return result;
}

} // namespace npcsim::python
