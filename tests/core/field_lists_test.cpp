// A member that is missing from its `fields` list is not hashed, saved or shown, and most runs do not notice. So these
// tests add up the bytes of a struct's members without the list. Each member must be either listed, or named here as
// not being state.

#include "support/catch.hpp"
#include "world/state_records.hpp"

#include <set>

namespace npcsim::testing::field_lists_test {
namespace {

/// Converts to any member in an initialiser, and adds up the member's size.
struct AnyMember {
    std::size_t* total = nullptr;

    template <class T> operator T() const { // NOLINT(google-explicit-constructor)
        *total += sizeof(T);                // NOLINT(bugprone-sizeof-expression): a member may be a pointer
        return T{};
    }
};

/// The size of all members, without padding.
template <class Record, class... Members> std::size_t bytes_of_members() {
    if constexpr (requires { Record{Members{}..., AnyMember{}}; }) {
        return bytes_of_members<Record, Members..., AnyMember>();
    } else {
        std::size_t total = 0;
        static_cast<void>(Record{Members{&total}...});
        return total;
    }
}

template <class... Members> std::size_t bytes_of(const Members&...) {
    return (sizeof(Members) + ...); // NOLINT(bugprone-sizeof-expression): likewise
}

// The members that are not state: a record's address, and caches.
std::size_t unlisted_bytes(const Actor& a) {
    return bytes_of(a.id, a.immune, a.index_position, a.combat_lists, a.optional_state, a.role);
}
std::size_t unlisted_bytes(const ColdState& cold_state) { return bytes_of(cold_state.spawn); }
std::size_t unlisted_bytes(const HateEntry& entry) { return bytes_of(entry.key, entry.handle); }
std::size_t unlisted_bytes(const IgnoreEntry& entry) { return bytes_of(entry.key, entry.handle); }
std::size_t unlisted_bytes(const Item& item) { return bytes_of(item.dropper, item.number); }
std::size_t unlisted_bytes(const Event& e) {
    return bytes_of(e.tick, e.kind, e.id, e.gun_subject, e.subject, e.other_subject);
}
std::size_t unlisted_bytes([[maybe_unused]] const auto& record) {
    if constexpr (requires { record.key; }) return bytes_of(record.key);
    else return 0;
}

template <class Record> void check_list(const Record& record, std::string_view record_name) {
    INFO(record_name);
    std::set<const void*> members;
    std::set<std::string_view> names;
    std::size_t listed = 0;
    Record::fields(record, [&](unsigned, std::string_view name, const auto& member) {
        CHECK(members.insert(&member).second);
        CHECK(names.insert(name).second);
        listed += bytes_of(member);
    });
    CHECK(listed + unlisted_bytes(record) == bytes_of_members<Record>());
}

} // namespace

TEST_CASE("every member of a record is on its list of fields once") {
    each_record_kind([]<class Record>(const Record& record) { check_list(record, word(Record::record_kind)); });
    check_list(Event{}, "event");
}

TEST_CASE("every record kind is walked once") {
    std::multiset<RecordKind> record_kinds;
    each_record_kind([&]<class Record>(const Record&) { record_kinds.insert(Record::record_kind); });
    for (std::size_t i = 0; i < count_of<RecordKind>; ++i) {
        INFO(words_of<RecordKind>[i]);
        CHECK(record_kinds.count(static_cast<RecordKind>(i)) == 1);
    }
}

} // namespace npcsim::testing::field_lists_test
