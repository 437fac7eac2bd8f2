#include "formats/maps/tiled_tiles.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"
#include "formats/io/unpacking.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

void each_base64_tile(const TileData& tiles, std::size_t count, auto&& take) {
    const auto take_all = [&](std::string_view bytes) {
        if (bytes.size() % 4 != 0) throw InputError("its data is cut short");
        while (!bytes.empty()) take(take_int32(bytes));
    };
    const std::string bytes = decode_base64(tiles.data.text());
    if (tiles.compression.empty()) return take_all(bytes);
    // Unpacking costs less than visiting the tiles, so a first pass refuses a wrong size sooner.
    decompress(bytes, tiles.compression, count * 4, [](std::string_view) {});
    decompress(bytes, tiles.compression, count * 4, take_all);
}

void each_csv_tile(std::string_view rest, auto&& take) {
    while (!rest.empty()) {
        const std::string_view text = rest.substr(0, rest.find(','));
        const std::optional<std::int64_t> tile = parse_integer(trimmed(text));
        if (!tile) throw InputError(fmt::format("'{}' is no tile's number", trimmed(text).substr(0, 20)));
        take(*tile);
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    }
}

} // namespace

void each_tile(const TileData& tiles, std::size_t cells, const std::function<void(std::size_t, std::uint32_t)>& visit) {
    std::size_t count = 0;
    const auto take = [&](std::int64_t tile) {
        if (count < cells && (tile & tile_id_mask) != 0) visit(count, static_cast<std::uint32_t>(tile));
        ++count;
    };
    if (tiles.data.is<Value::List>()) {
        for (const Value& tile : tiles.data.list()) take(tile.integer());
    } else if (tiles.encoding == "base64") each_base64_tile(tiles, cells, take);
    else if (tiles.encoding == "csv") each_csv_tile(trimmed(tiles.data.text()), take);
    else throw InputError(fmt::format("its encoding, '{}', is neither csv nor base64", tiles.encoding));
    if (count != cells) throw InputError(fmt::format("it has {} tiles, but the map has {} cells", count, cells));
}

} // namespace npcsim
