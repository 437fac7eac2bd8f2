#pragma once

// Reads and writes `npc.dict`, a server's binary table of NPC types. docs/formats.md has the layout.

#include "core/words.hpp"
#include "formats/io/encoding.hpp"
#include "settings/schema/layer.hpp"

#include <optional>

namespace npcsim {

enum class NameEncoding : std::uint8_t { gbk, utf8 };

inline const char* iconv_name(NameEncoding encoding) { return encoding == NameEncoding::gbk ? gbk_superset : "UTF-8"; }
constexpr auto words_for(NameEncoding) { return words("gbk", "utf-8"); }

/// An option that is not given is worked out from the file.
struct DictionaryOptions {
    std::optional<std::size_t> record_size;
    std::optional<std::size_t> name_bytes; // the N of `char name[N]`, for names that fill it
    std::optional<NameEncoding> encoding;
};

/// Throws InputError for anything but "gbk" and "utf-8".
NameEncoding name_encoding(std::string_view word);

struct DictionaryRecord {
    std::int32_t object_id = -1;
    std::string name; // as UTF-8
    NameEncoding encoding = NameEncoding::gbk;
    std::int32_t hp = 100;
    std::int32_t ai = 0;
    std::int32_t attack_min = 0;
    std::int32_t attack_max = 0;
    std::int32_t flee_percent = 0;
    std::int32_t object_state = 0;
    std::int32_t id = 0;
    std::int32_t refresh_index = -1;
    std::int32_t base_speed = 0;
    std::int32_t stand_ms = 0;
    std::int32_t range_id = 0;
    std::int32_t script_id = 0;

    /// Calls `column(CSV header, member)` for each number that follows the name, in the file's order.
    static void numbers(auto& self, auto&& column) {
        column("hp", self.hp);
        column("ai", self.ai);
        column("attack_min", self.attack_min);
        column("attack_max", self.attack_max);
        column("flee_percent", self.flee_percent);
        column("object_state", self.object_state);
        column("id", self.id);
        column("refresh_index", self.refresh_index);
        column("base_speed", self.base_speed);
        column("stand_ms", self.stand_ms);
        column("range_id", self.range_id);
        column("script_id", self.script_id);
    }
};

struct Dictionary {
    std::size_t record_size = 0;
    std::vector<DictionaryRecord> records;
};

// These functions throw InputError.
Dictionary read_dictionary(std::string_view bytes, const DictionaryOptions& options, const Origin& origin);
std::string dictionary_to_csv(const Dictionary& dictionary);
std::string csv_to_dictionary_file(std::string csv, const DictionaryOptions& options, const Origin& origin,
                                   Diagnostics& diagnostics);

/// A record's name starts at `name_offset`, and its numbers fill its last `numbers_size` bytes.
inline constexpr std::size_t name_offset = 4;
inline constexpr std::size_t numbers_size = 48;

/// The base speed that gives steps of exactly this length, if there is one.
std::optional<std::int32_t> speed_for(std::int64_t step_ms);

/// Adds the dictionary's NPC types to a layer of settings.
void assign_dictionary(const Dictionary& dictionary, const Origin& origin, Layer& layer);

/// Sets a type's `walk_ms` and `run_ms` from a speed in cells a second.
void assign_speed(const std::string& type, std::int32_t speed, const Origin& origin, Layer& layer);

/// Sets a type's `script` from a script id. An id of 0 means no script.
void assign_script(const std::string& type, std::int32_t script_id, const Origin& origin, Layer& layer);

/// The columns of `dictionary_to_csv` that mean nothing to a simulation.
std::vector<std::string> dictionary_only_columns();

} // namespace npcsim
