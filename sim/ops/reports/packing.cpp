#include "ops/reports/packing.hpp"

#include "core/error.hpp"
#include "formats/io/unpacking.hpp"
#include "formats/maps/packed_map.hpp"

#include <zlib.h>

namespace npcsim {

std::string packed(std::string_view bytes) {
    constexpr int level = 5; // higher ones take several times as long for a few percent
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string deflated(size, '\0');
    const int status = compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                                 reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()), level);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    ensure(status == Z_OK, "any bytes can be deflated");
    deflated.resize(size);
    return encode_base64(deflated);
}

Value terrain_of(const ScenePlan& scene) {
    Value::List safe;
    for (const Rect& zone : scene.safe)
        safe.emplace_back(Value::List{zone.left, zone.top, zone.right - zone.left + 1, zone.bottom - zone.top + 1});
    return Value::Object{{"name", scene.row},
                         {"width", scene.grid->width()},
                         {"height", scene.grid->height()},
                         {"map", packed(pack_map(*scene.grid))},
                         {"safe", safe}};
}

} // namespace npcsim
