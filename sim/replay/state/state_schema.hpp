#pragma once

#include "content/content.hpp"
#include "core/fields.hpp"
#include "settings/value.hpp"

#include <map>

namespace npcsim {

/// The most record kinds, and the most kinds of event, that a recording can have.
inline constexpr std::size_t max_kinds = 64;

constexpr auto words_for(FieldKind) { return words("number", "flag", "tick", "actor", "name", "choice"); }

struct RecordSchema {
    std::string name;
    std::optional<FieldKind> key; // unset if an actor has at most one record of this kind
    std::vector<FieldInfo> fields;
    std::array<FieldKind, max_fields> kinds{}; // by tag

    /// Returns null for a tag that the record does not have.
    [[nodiscard]] const FieldInfo* field(unsigned tag) const;
};

/// The names and meanings of all the numbers in a recording. Each recording carries its own schema, so one version of
/// npcsim can show a recording that another version made.
struct StateSchema {
    std::vector<RecordSchema> record_kinds;
    RecordSchema event;
    std::vector<std::string> event_kinds;
    std::vector<std::string> scenes;
    std::map<Name, std::string> names;

    static StateSchema of(const Content& content);
    /// Throws InputError.
    static StateSchema from_tree(const Value& tree);
    [[nodiscard]] Value to_tree() const;

    /// A field's stored number as people read it, such as a state's name, an actor's id, or null for nobody.
    [[nodiscard]] Value show(const FieldInfo& field, std::int64_t value) const;
    /// A field's full name, such as "hp", "hate[12].order" or "cooldown[bite].ready".
    [[nodiscard]] std::string field_name(std::size_t record_kind, std::uint32_t key, const FieldInfo& field) const;
};

} // namespace npcsim
