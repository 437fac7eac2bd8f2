#pragma once

#include "core/arithmetic.hpp"
#include "core/fields.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace npcsim {

/// Identifies a state record within the world. The address is hashed with the record, because otherwise two actors that
/// swap their values would leave the world's hash unchanged.
struct RecordAddress {
    std::uint64_t scene = 0; // the hash of the scene's name
    ActorId id = ActorId::none;
    std::uint8_t record_kind = 0;
    std::uint32_t key = 0;
};

/// The hash of one state record: XXH3 of little-endian words. Two words hold the address. One more follows for each
/// field that is not at its default, with the field's tag in the top byte. A record whose fields are all at their
/// defaults hashes to 0, as if it did not exist.
template <class Record> std::uint64_t digest(const RecordAddress& address, const Record& record) {
    constexpr std::uint64_t value_bits = ~std::uint64_t{0} >> 8;
    constexpr std::size_t address_words = 2;
    std::array<std::uint64_t, address_words + max_fields> words; // NOLINT(*-member-init): read up to `count`
    words[0] = little_endian(address.scene << 8 | address.record_kind);
    words[1] = little_endian(std::uint64_t{number_of(address.id)} << 32 | address.key);
    std::size_t count = address_words;
    each_field(record, [&](unsigned tag, std::int64_t value) {
        words[count] = little_endian(std::uint64_t{tag} << 56 | (static_cast<std::uint64_t>(value) & value_bits));
        count += value != 0 ? 1 : 0;
    });
    return count == address_words ? 0 : XXH3_64bits(words.data(), count * sizeof words[0]);
}

} // namespace npcsim
