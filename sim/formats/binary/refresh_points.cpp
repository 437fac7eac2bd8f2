#include "formats/binary/refresh_points.hpp"

#include "formats/binary/struct_file.hpp"
#include "formats/tables/sheet.hpp"

#include <fmt/format.h>

#include <charconv>
#include <unordered_map>

namespace npcsim {
namespace {

constexpr std::string_view hex_prefix = "0x"; // it also stops spreadsheets from reading the bytes as a number

std::int64_t ms_per(IntervalUnit unit) { return unit == IntervalUnit::seconds ? 1000 : 1; }

/// Checks refresh points one by one. A wrong record size shows up here as nonsense in the numbers.
class PointChecker {
public:
    void check(const PointRecord& point, const Origin& origin) {
        const std::size_t size = refresh_point_kind.usual_record + point.extra.size();
        std::string hint = "Correct it.";
        if (size >= dictionary_kind.smallest_record)
            hint = fmt::format("With records of {} bytes, this looks like an NPC dictionary, not a refresh-point file.",
                               size);
        else if (!point.extra.empty())
            hint =
                fmt::format("Correct it; or, if the records are not {} bytes each, the file is cut or too long.", size);

        if (point.id < 0) fail(origin, fmt::format("the id is negative ({}). {}", point.id, hint));
        if (point.x < 0 || point.y < 0 || point.x >= max_map_side || point.y >= max_map_side) {
            fail(origin, fmt::format("({0}, {1}) is off the map: the largest is {2} × {2}. {3}", point.x, point.y,
                                     max_map_side, hint));
        }
        if (point.npc < 0) fail(origin, fmt::format("the NPC type is negative ({}). {}", point.npc, hint));
        if (point.interval < 0)
            fail(origin, fmt::format("the respawn interval is negative ({}). {}", point.interval, hint));
        if (const auto [first, is_new] = places_.try_emplace(point.id, origin.place); !is_new) {
            fail(origin, fmt::format("duplicate id {}: it is also at {}. Give one of them another.", point.id,
                                     origin.at(first->second).describe()));
        }
    }

private:
    std::unordered_map<std::int32_t, std::uint32_t> places_;
};

std::string bytes_from_hex(std::string_view text, const Origin& origin) {
    if (text.starts_with(hex_prefix)) text.remove_prefix(hex_prefix.size());
    std::string bytes;
    for (; !text.empty(); text.remove_prefix(2)) {
        unsigned byte = 0;
        if (text.size() < 2 || std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2) {
            fail(origin, fmt::format("{} must be pairs of hexadecimal digits, such as 0x01ff", extra_column));
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

PointRecord point_in(const Sheet& sheet, const CsvRow& row, IntervalUnit unit) {
    const Origin origin = sheet.origin_of(row);
    const auto required = [&](const char* column) {
        const std::optional<std::int32_t> number = sheet.number(row, column);
        if (!number) fail(origin, fmt::format("the row has no '{}'. A refresh point needs id, x, y and npc.", column));
        return *number;
    };
    PointRecord point{required("id"),
                      required("x"),
                      required("y"),
                      required("npc"),
                      sheet.number(row, "respawn_ms").value_or(0),
                      bytes_from_hex(sheet.text(row, extra_column), origin)};
    if (point.interval % ms_per(unit) != 0)
        fail(origin, fmt::format("respawn_ms {} is not whole seconds. Round it.", point.interval));
    point.interval = static_cast<std::int32_t>(point.interval / ms_per(unit));
    return point;
}

} // namespace

std::vector<PointRecord> read_points(std::string_view bytes, std::optional<std::size_t> record_size,
                                     const Origin& origin) {
    std::vector<PointRecord> points;
    PointChecker checker;
    for (std::string_view raw : split_records(bytes, refresh_point_kind, record_size, origin)) {
        PointRecord& point = points.emplace_back();
        for (std::int32_t* number : {&point.id, &point.x, &point.y, &point.npc, &point.interval})
            *number = take_int32(raw);
        point.extra = raw;
        checker.check(point, origin.at(static_cast<std::uint32_t>(points.size())));
    }
    return points;
}

std::string points_to_csv(const std::vector<PointRecord>& points, IntervalUnit unit) {
    const bool has_extra = !points.empty() && !points.front().extra.empty();
    std::string csv = fmt::format("id,x,y,npc,respawn_ms{}{}\n", has_extra ? "," : "", has_extra ? extra_column : "");
    for (const PointRecord& point : points) {
        csv += fmt::format("{},{},{},{},{}", point.id, point.x, point.y, point.npc, point.interval * ms_per(unit));
        if (has_extra) csv += fmt::format(",{}", hex_prefix);
        for (const char byte : point.extra) csv += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        csv += '\n';
    }
    return csv;
}

std::string csv_to_points_file(std::string csv, IntervalUnit unit, const Origin& origin, Diagnostics& diagnostics) {
    const Columns columns{{"id", "x", "y", "npc", "respawn_ms", std::string(extra_column)}, {"id"}, {}, {}};
    const Sheet sheet(std::move(csv), origin, columns, diagnostics);
    std::vector<PointRecord> points;
    PointChecker checker;
    std::size_t extra_size = 0;
    for (const CsvRow& row : sheet.rows()) {
        const PointRecord& point = points.emplace_back(point_in(sheet, row, unit));
        checker.check(point, sheet.origin_of(row));
        if (extra_size != 0 && !point.extra.empty() && point.extra.size() != extra_size) {
            fail(sheet.origin_of(row), fmt::format("{} has {} bytes, but the rows above have {}", extra_column,
                                                   point.extra.size(), extra_size));
        }
        extra_size = std::max(extra_size, point.extra.size());
    }
    std::string bytes;
    append_int32(bytes, static_cast<std::int32_t>(points.size()));
    for (PointRecord& point : points) {
        for (const std::int32_t number : {point.id, point.x, point.y, point.npc, point.interval})
            append_int32(bytes, number);
        point.extra.resize(extra_size);
        bytes += point.extra;
    }
    return bytes;
}

void assign_points(const std::vector<PointRecord>& points, const std::string& scene, IntervalUnit unit,
                   const Origin& origin, Layer& layer) {
    const Table& table = table_named("spawn");
    std::uint32_t place = 0;
    for (const PointRecord& point : points) {
        const Origin where = origin.at(++place);
        const auto assign = [&](const char* key, Value value) {
            layer.push_back({&table, std::to_string(point.id), find_key(table.keys, key), std::move(value), where});
        };
        assign("npc", point.npc);
        assign("scene", scene);
        assign("at", Value::List{point.x, point.y});
        assign("respawn_ms", point.interval * ms_per(unit));
    }
}

} // namespace npcsim
