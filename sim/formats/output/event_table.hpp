#pragma once

// The one description of each kind of event: its members in JSON, and its wording for people. `--events`, the C++ API
// and the readers of recordings (`explain` and `diff`) all go by this table.

#include "content/content.hpp"
#include "world/event.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace npcsim {

/// One member of an event's JSON object.
struct EventMember {
    enum class Source : std::uint8_t {
        // These are the fields of `Event`, numbered as their tags.
        x,
        y,
        from,
        to,
        reason,
        other,
        name,
        amount,
        flag,
        detail,
        extra,
        /// `Event::flag`, as one of `flag_words`.
        flag_word,
        /// `Event::detail`, or if that is unset, as `flag_word`.
        detail_or_flag_word,
        // These come from the content, so an event that is read from a recording does not have them.
        npc_type,
        server_line,
        service,
        shops,
        quests,
    };

    std::string_view name;
    Source source = Source::x;
    std::array<std::string_view, 2> flag_words{}; // for false and for true
};

struct EventDescription {
    EventKind kind = EventKind::spawn;
    std::vector<EventMember> members;
    /// The event in words, with members in braces.
    std::string_view words{};
    /// The event in words, from the side of its second actor.
    std::string_view words_for_other{};
};

const EventDescription& description_of(EventKind kind);

/// Calls `visit(name, value)` for each member that is particular to the event's kind. A value is a `std::int64_t`, a
/// `bool`, a `std::string_view`, a `Name`, an `ActorId` or a `std::vector<std::int32_t>`.
void each_member(const Event& event, const Content& content, const ScenePlan& scene, auto&& visit) {
    using From = EventMember::Source;
    const auto npc_type = [&](std::uint32_t subject) -> const NpcType& { return *content.subjects[subject]->npc; };
    for (const auto& [name, source, flag_words] : description_of(event.kind).members) {
        switch (source) {
        case From::x: visit(name, std::int64_t{event.cell.x}); break;
        case From::y: visit(name, std::int64_t{event.cell.y}); break;
        case From::from: visit(name, word(event.from)); break;
        case From::to: visit(name, word(event.to)); break;
        case From::reason: visit(name, word(event.reason)); break;
        case From::other: visit(name, event.other); break;
        case From::name: visit(name, event.name); break;
        case From::amount: visit(name, event.amount); break;
        case From::flag: visit(name, event.flag); break;
        case From::detail:
            if (event.detail != Name::none) visit(name, event.detail);
            break;
        case From::extra: visit(name, std::int64_t{event.extra}); break;
        case From::detail_or_flag_word:
            if (event.detail != Name::none) {
                visit(name, event.detail);
                break;
            }
            [[fallthrough]];
        case From::flag_word: visit(name, flag_words[event.flag ? 1 : 0]); break;
        case From::npc_type:
            if (const NpcType& type = npc_type(event.subject); type.has_text_id())
                visit(name, std::string_view(type.row));
            else visit(name, std::int64_t{type.id});
            break;
        case From::server_line: visit(name, std::int64_t{scene.line}); break;
        case From::service: visit(name, word(npc_type(event.other_subject).service)); break;
        case From::shops: visit(name, npc_type(event.other_subject).shops); break;
        case From::quests: visit(name, npc_type(event.other_subject).quests); break;
        }
    }
}

} // namespace npcsim
