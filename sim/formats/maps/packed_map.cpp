#include "formats/maps/packed_map.hpp"

#include "core/error.hpp"
#include "formats/binary/struct_file.hpp"

#include <fmt/format.h>

namespace npcsim {

std::string pack_map(const Grid& grid) {
    std::string bytes;
    append_int32(bytes, grid.width());
    append_int32(bytes, grid.height());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); x += 8) bytes += static_cast<char>(grid.rows().from(x, y) & 0xff);
    }
    return bytes;
}

Grid unpack_map(std::string_view bytes) {
    const int width = bytes.size() >= 8 ? take_int32(bytes) : 0;
    const int height = width != 0 ? take_int32(bytes) : 0;
    const bool sized = width >= 1 && height >= 1 && width <= max_map_side && height <= max_map_side;
    if (!sized || bytes.size() != static_cast<std::size_t>((width + 7) / 8) * static_cast<std::size_t>(height)) {
        throw InputError("a map does not have the size that it states");
    }
    BitPlane open(width, height);
    std::size_t next = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += 8) {
            const int on_map = (1 << std::min(8, width - x)) - 1;
            open.set_eight(x, y, static_cast<std::uint8_t>(bytes[next++] & on_map));
        }
    }
    return Grid(std::move(open));
}

std::string map_label(const Grid& grid) {
    return fmt::format("{}x{} {:016x}", grid.width(), grid.height(), hash_text(pack_map(grid)));
}

} // namespace npcsim
