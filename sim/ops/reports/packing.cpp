#include "ops/reports/packing.hpp"

#include "core/error.hpp"
#include "formats/maps/packed_map.hpp"

#include <zlib.h>

namespace npcsim {
namespace {

std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

} // namespace

std::string packed(std::string_view bytes) {
    constexpr int level = 5; // higher ones take several times as long for a few percent
    uLongf size = compressBound(bytes.size());
    std::string deflated(size, '\0');
    const int status = compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), level);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    ensure(status == Z_OK, "any bytes can be deflated");
    deflated.resize(size);
    return base64_of(deflated);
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
