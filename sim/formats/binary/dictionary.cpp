#include "formats/binary/dictionary.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"
#include "formats/io/encoding.hpp"
#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

constexpr std::size_t size_without_name = name_offset + numbers_size;

/// Returns a record's name up to its first NUL. The rest of the field is garbage.
std::string_view name_bytes_of(std::string_view record, const DictionaryOptions& options) {
    const std::string_view field = record.substr(
        name_offset, std::min(record.size() - size_without_name, options.name_bytes.value_or(record.size())));
    return field.substr(0, field.find('\0'));
}

/// Guesses the file's usual encoding, for the names whose bytes do not reveal one.
NameEncoding usual_encoding(const std::vector<std::string_view>& records, const DictionaryOptions& options) {
    bool any_surely_utf8 = false;
    for (const std::string_view record : records) {
        if (!is_utf8(name_bytes_of(record, options))) return NameEncoding::gbk;
        any_surely_utf8 = any_surely_utf8 || is_surely_utf8(name_bytes_of(record, options));
    }
    return any_surely_utf8 ? NameEncoding::utf8 : NameEncoding::gbk;
}

void decode_name(std::string_view bytes, NameEncoding encoding, DictionaryRecord& record, const Origin& origin) {
    std::optional<std::string> name = transcode(bytes, iconv_name(encoding), "UTF-8");
    // A server that cuts a long name to fit may cut a character in two.
    for (std::size_t cut = 1; !name && cut <= 2 && cut < bytes.size() && bytes.size() > 8; ++cut) {
        name = transcode(bytes.substr(0, bytes.size() - cut), iconv_name(encoding), "UTF-8");
    }
    if (!name) {
        fail(origin, "the name is neither GBK nor UTF-8. Check that the file is a whole NPC dictionary; if names fill "
                     "their field, give name_bytes.");
    }
    record.name = std::move(*name);
    record.encoding = encoding;
}

/// Checks a record's numbers. A wrong record size shows up here as nonsense.
void check_numbers(const DictionaryRecord& record, std::size_t record_size, const Origin& origin) {
    const auto check = [&](const char* what, std::int32_t value, std::int32_t low, std::int32_t high) {
        if (value >= low && value <= high) return;
        fail(origin, fmt::format("{} is {}, but must be from {} to {}. Correct it; or, if the records are not {} bytes "
                                 "each, the file is cut, "
                                 "too long, or not an NPC dictionary.",
                                 what, value, low, high, record_size));
    };
    check("the type id", record.id, 0, max_number);
    check("hp", record.hp, 1, max_number);
    check("attack_min", record.attack_min, 0, max_number);
    check("flee_percent", record.flee_percent, 0, 100);
    check("base_speed", record.base_speed, 0, max_number);
}

Columns csv_columns() {
    Columns columns{{"id", "name"}, {"id"}, {}, {}};
    const DictionaryRecord sample;
    DictionaryRecord::numbers(sample, [&](const char* name, std::int32_t) {
        if (name != std::string_view("id")) columns.known.emplace_back(name);
    });
    columns.known.insert(columns.known.end(), {"object_id", "record_size", "name_encoding"});
    return columns;
}

std::size_t record_size_in(const Sheet& sheet, const DictionaryOptions& options, const Origin& origin) {
    std::optional<std::size_t> size = options.record_size;
    if (!size && options.name_bytes) size = size_without_name + (*options.name_bytes + 3) / 4 * 4;
    const bool given = size.has_value();
    for (const CsvRow& row : sheet.rows()) {
        const std::optional<std::int32_t> stated = sheet.number(row, "record_size");
        if (given || !stated) continue;
        if (size && *size != static_cast<std::size_t>(*stated))
            fail(sheet.origin_of(row), "record_size differs from the rows above. A file has one.");
        size = static_cast<std::size_t>(*stated);
    }
    if (size && (*size < dictionary_kind.smallest_record || *size > max_record_bytes)) {
        fail(origin,
             fmt::format("record_size must be from {} to {}", dictionary_kind.smallest_record, max_record_bytes));
    }
    return size.value_or(dictionary_kind.usual_record);
}

void append_name(std::string& bytes, const Sheet& sheet, const CsvRow& row, NameEncoding encoding, std::size_t field,
                 std::size_t most) {
    std::optional<std::string> name = transcode(sheet.exact_text(row, "name"), "UTF-8", iconv_name(encoding));
    if (!name) fail(sheet.origin_of(row), "the name cannot be written in GBK. Set name_encoding to utf-8.");
    if (name->size() > most)
        fail(sheet.origin_of(row),
             fmt::format("the name takes {} bytes, but a record has room for {}. Shorten it.", name->size(), most));
    name->resize(field);
    bytes += *name;
}

} // namespace

NameEncoding name_encoding(std::string_view word) {
    const std::string lowered = lower_case(word);
    if (lowered == "gbk") return NameEncoding::gbk;
    if (lowered == "utf-8" || lowered == "utf8") return NameEncoding::utf8;
    throw InputError(fmt::format("the encoding must be gbk or utf-8, not \"{}\"", word));
}

Dictionary read_dictionary(std::string_view bytes, const DictionaryOptions& options, const Origin& origin) {
    const std::vector<std::string_view> records = split_records(bytes, dictionary_kind, options.record_size, origin);
    Dictionary dictionary{records.empty() ? dictionary_kind.usual_record : records.front().size(), {}};
    const NameEncoding usual = usual_encoding(records, options);
    std::map<std::int32_t, std::size_t> ids;
    for (const std::string_view raw : records) {
        DictionaryRecord& record = dictionary.records.emplace_back();
        const Origin place = origin.at(static_cast<std::uint32_t>(dictionary.records.size()));
        std::string_view head = raw;
        std::string_view tail = raw.substr(raw.size() - numbers_size);
        record.object_id = take_int32(head);
        DictionaryRecord::numbers(record, [&](const char*, std::int32_t& number) { number = take_int32(tail); });
        check_numbers(record, raw.size(), place);
        const std::string_view name = name_bytes_of(raw, options);
        decode_name(name,
                    options.encoding.value_or(
                        is_surely_utf8(name) && !transcode(name, gbk_superset, "UTF-8") ? NameEncoding::utf8 : usual),
                    record, place);
        if (const auto [first, is_new] = ids.try_emplace(record.id, place.place); !is_new) {
            fail(place, fmt::format("duplicate type id {}: record {} has it too. Remove one, or give it another.",
                                    record.id, first->second));
        }
    }
    return dictionary;
}

std::string dictionary_to_csv(const Dictionary& dictionary) {
    std::string csv = "\xef\xbb\xbf" + csv_line(csv_columns().known); // Excel needs the byte order mark
    for (const DictionaryRecord& record : dictionary.records) {
        std::vector<std::string> cells{std::to_string(record.id), record.name};
        DictionaryRecord::numbers(record, [&](const char*, const std::int32_t& number) {
            if (&number != &record.id) cells.push_back(std::to_string(number));
        });
        cells.insert(cells.end(), {std::to_string(record.object_id), std::to_string(dictionary.record_size),
                                   std::string(word(record.encoding))});
        csv += csv_line(cells);
    }
    return csv;
}

std::string csv_to_dictionary_file(std::string csv, const DictionaryOptions& options, const Origin& origin,
                                   Diagnostics& diagnostics) {
    const Sheet sheet(std::move(csv), origin, csv_columns(), diagnostics);
    if (!sheet.has("hp"))
        fail(origin, "the table has no 'hp' column, so it is not of NPC types. Refresh points convert to .pos.");
    const std::size_t record_size = record_size_in(sheet, options, origin);
    const std::size_t name_field = record_size - size_without_name;
    NameEncoding encoding = NameEncoding::gbk; // a row that names no encoding takes that of the row above
    std::map<std::int32_t, std::uint32_t> ids;
    std::string bytes;
    append_int32(bytes, static_cast<std::int32_t>(sheet.rows().size()));
    for (const CsvRow& row : sheet.rows()) {
        DictionaryRecord record;
        if (!sheet.number(row, "id")) fail(sheet.origin_of(row), "the row has no 'id'. Fill it in, or remove the row.");
        try {
            if (const std::string stated = sheet.text(row, "name_encoding"); !stated.empty())
                encoding = name_encoding(stated);
        } catch (const InputError& problem) {
            fail(sheet.origin_of(row), problem.what());
        }
        append_int32(bytes, sheet.number(row, "object_id").value_or(record.object_id));
        append_name(bytes, sheet, row, options.encoding.value_or(encoding), name_field,
                    std::min(name_field, options.name_bytes.value_or(name_field)));
        DictionaryRecord::numbers(record, [&](const char* column, std::int32_t& number) {
            number = sheet.number(row, column).value_or(number);
            append_int32(bytes, number);
        });
        check_numbers(record, record_size, sheet.origin_of(row));
        if (const auto [first, is_new] = ids.try_emplace(record.id, row.line); !is_new) {
            fail(sheet.origin_of(row),
                 fmt::format("duplicate id {}: line {} has it too. Remove one, or give it another.", record.id,
                             first->second));
        }
    }
    return bytes;
}

void assign_dictionary(const Dictionary& dictionary, const Origin& origin, Layer& layer) {
    const Table& table = table_named("npc");
    std::uint32_t place = 0;
    for (const DictionaryRecord& record : dictionary.records) {
        const Origin where = origin.at(++place);
        const std::string row = std::to_string(record.id);
        layer.push_back({&table, row, find_key(table.keys, "name"), record.name, where});
        DictionaryRecord::numbers(record, [&](const char* column, std::int32_t number) {
            if (const Key* key = find_key(table.keys, column)) layer.push_back({&table, row, key, number, where});
        });
        assign_speed(row, record.base_speed, where, layer);
        assign_script(row, record.script_id, where, layer);
    }
}

void assign_script(const std::string& type, std::int32_t script_id, const Origin& origin, Layer& layer) {
    const Table& table = table_named("npc");
    if (script_id > 0) layer.push_back({&table, type, find_key(table.keys, "script"), script_id, origin});
}

void assign_speed(const std::string& type, std::int32_t speed, const Origin& origin, Layer& layer) {
    if (speed < 0) fail(origin, fmt::format("base_speed must be 0 or more, not {}", speed));
    const Table& table = table_named("npc");
    const std::int32_t step_ms = speed == 0 ? 0 : std::max(1000 / speed, 1);
    for (const char* key : {"walk_ms", "run_ms"})
        layer.push_back({&table, type, find_key(table.keys, key), step_ms, origin});
}

std::optional<std::int32_t> speed_for(std::int64_t step_ms) {
    if (step_ms == 0) return 0;
    const std::int64_t speed = 1000 / step_ms;
    if (speed == 0 || 1000 / speed != step_ms) return std::nullopt;
    return static_cast<std::int32_t>(speed);
}

std::vector<std::string> dictionary_only_columns() {
    return {"object_id", "object_state", "refresh_index", "range_id", "record_size", "name_encoding"};
}

} // namespace npcsim
