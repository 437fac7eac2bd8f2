#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "npcsim/npcsim.hpp"

namespace npcsim::api {
namespace {

Value field_of(const Event& event, std::string_view field) {
    try {
        return parse_json(event.json)[field];
    } catch (const InputError&) {
        return {}; // an event that the caller made
    }
}

} // namespace

std::optional<std::int64_t> Event::number(std::string_view field) const {
    const Value value = field_of(*this, field);
    return value.is<std::int64_t>() ? std::optional(value.integer()) : std::nullopt;
}

std::optional<std::string> Event::text(std::string_view field) const {
    const Value value = field_of(*this, field);
    return value.is<std::string>() ? std::optional(value.text()) : std::nullopt;
}

std::optional<bool> Event::flag(std::string_view field) const {
    const Value value = field_of(*this, field);
    return value.is<bool>() ? std::optional(value.flag()) : std::nullopt;
}

} // namespace npcsim::api
