#include "formats/binary/struct_file.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

/// This many bytes at the start of a file are enough to tell text from binary.
constexpr std::size_t sniffed_bytes = 64;

bool looks_like_text(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, sniffed_bytes);
    return start.starts_with("\xff\xfe") ||
           std::none_of(start.begin(), start.end(), [](unsigned char c) { return c < '\t'; });
}

[[noreturn]] void fail_for_size(std::size_t count, std::size_t body, const StructKind& kind, std::size_t record_size,
                                const Origin& origin) {
    const std::size_t needed = count * record_size;
    if (body < needed) {
        fail(origin.at(static_cast<std::uint32_t>(body / record_size + 1)),
             fmt::format("the file is cut short, or its count is wrong: it says {} records, which at {} bytes each "
                         "need {} bytes, but {} follow. "
                         "Copy it again, and check that it is {}.",
                         count, record_size, needed, body, kind.name));
    }
    fail(origin, fmt::format("the file is too long for its count: it says {} records, but the {} bytes that follow do "
                             "not divide into them "
                             "({} are left over at {} bytes each). Check that it is {}, and whole.",
                             count, body, body - needed, record_size, kind.name));
}

} // namespace

std::string read_struct_file(const Path& path) {
    // A pipe cannot be read twice.
    if (std::error_code ignored; !is_regular_file(path, ignored)) return read_file(path);
    std::string start(sniffed_bytes, '\0');
    start.resize(std::fread(start.data(), 1, start.size(), open_for_reading(path).get()));
    std::string_view count = start;
    return count.size() >= 4 && take_int32(count) > max_actors ? start : read_file(path);
}

std::vector<std::string_view> split_records(std::string_view bytes, const StructKind& kind,
                                            std::optional<std::size_t> record_size, const Origin& origin) {
    if (bytes.size() < 4)
        fail(origin, fmt::format("the file is cut short: its {} bytes do not hold the count that {} starts with",
                                 bytes.size(), kind.name));
    if (looks_like_text(bytes))
        fail(origin,
             fmt::format("this is a text file, not {}. 'npcsim convert' makes one from a CSV table.", kind.name));
    const std::int32_t stated = take_int32(bytes);
    if (stated < 0)
        fail(origin,
             fmt::format("the record count is negative ({}). The file is damaged, or is not {}.", stated, kind.name));
    if (stated > max_actors) {
        fail(origin,
             fmt::format("the record count, {}, is too large: the limit is {}. The file is damaged, or is not {}.",
                         stated, max_actors, kind.name));
    }
    const auto count = static_cast<std::size_t>(stated);
    const bool divides = count != 0 && bytes.size() % count == 0;
    if (divides && !record_size && kind.smallest_record > refresh_point_kind.usual_record &&
        bytes.size() / count == refresh_point_kind.usual_record) {
        fail(origin, fmt::format("this looks like {}, not {}: its records have 20 bytes. Are the two files swapped?",
                                 refresh_point_kind.name, kind.name));
    }
    const bool plausible =
        divides && bytes.size() / count >= kind.smallest_record && bytes.size() / count <= max_record_bytes;
    const std::size_t size = record_size.value_or(plausible ? bytes.size() / count : kind.usual_record);
    if (size < kind.smallest_record || size > max_record_bytes) {
        fail(origin, fmt::format("a record of {} has from {} to {} bytes, not {}", kind.name, kind.smallest_record,
                                 max_record_bytes, size));
    }
    if (count * size != bytes.size()) fail_for_size(count, bytes.size(), kind, size, origin);

    std::vector<std::string_view> records;
    records.reserve(count);
    for (std::size_t i = 0; i < count; ++i) records.push_back(bytes.substr(i * size, size));
    return records;
}

std::int32_t take_int32(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < 4; ++i) number |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    bytes.remove_prefix(4);
    return static_cast<std::int32_t>(number);
}

void append_int32(std::string& bytes, std::int32_t number) {
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(static_cast<std::uint32_t>(number) >> (8 * i) & 0xff);
}

} // namespace npcsim
