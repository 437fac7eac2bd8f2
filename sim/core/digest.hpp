#pragma once

#include "core/arithmetic.hpp"
#include "core/fields.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace npcsim {

/// Which term of the world's hash a record is. Without it, a swap between twins would cancel out.
struct RecordAddress {
    std::uint64_t scene = 0; // the hash of its name
    ActorId id = ActorId::none;
    std::uint8_t record_kind = 0;
    std::uint32_t key = 0;
};

/// XXH3 of little-endian words: two of address, then one for each field that is not at its default,
/// with the tag in its top byte. A record that is all defaults does not exist, and adds 0.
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
