#pragma once

// What `npc.dict` and `.pos` files share: a little-endian 32-bit count, then that many raw C structs.

#include "formats/io/files.hpp"
#include "settings/diagnostics.hpp"

#include <optional>

namespace npcsim {

struct StructKind {
    std::string_view name; // "an NPC dictionary"
    std::size_t smallest_record = 0;
    std::size_t usual_record = 0;
};

inline constexpr StructKind dictionary_kind{"an NPC dictionary", 53, 104};
inline constexpr StructKind refresh_point_kind{"a refresh-point file", 20, 20};

/// As `read_file`. Of a file whose count is past the limit it reads only the start, which `split_records` refuses.
std::string read_struct_file(const Path& path);

/// The file's records. Their size follows from its length, unless `record_size` says it. Throws InputError.
std::vector<std::string_view> split_records(std::string_view bytes, const StructKind& kind,
                                            std::optional<std::size_t> record_size, const Origin& origin);

/// Reads a number and moves past it.
std::int32_t take_int32(std::string_view& bytes);
void append_int32(std::string& bytes, std::int32_t number);

} // namespace npcsim
