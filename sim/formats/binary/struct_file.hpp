#pragma once

// The layout that `npc.dict` and `.pos` files share: a little-endian 32-bit count, then that many raw C structs.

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

/// Reads a file as `read_file` does. If the file's record count is past the limit, only its start is read, which
/// `split_records` then refuses.
std::string read_struct_file(const Path& path);

/// Splits a file into its records. Unless `record_size` is given, their size follows from the file's length. Throws
/// InputError.
std::vector<std::string_view> split_records(std::string_view bytes, const StructKind& kind,
                                            std::optional<std::size_t> record_size, const Origin& origin);

/// Reads a number from the front of `bytes`, and removes it.
std::int32_t take_int32(std::string_view& bytes);
void append_int32(std::string& bytes, std::int32_t number);

} // namespace npcsim
