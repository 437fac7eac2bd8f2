#include "page.hpp"

#include "core/error.hpp"
#include "formats/json.hpp"
#include "formats/packed_map.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace npcsim::cli {

// Made by cli/pages/Pages.cmake.
namespace embedded {
std::string_view viewer_js();
std::string_view viewer_css();
std::string_view report_js();
std::string_view report_css();
std::string_view chart_js();
} // namespace embedded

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

/// With no '<' in it, nothing in the data can end its element.
std::string inert_json(const Value& data) {
    std::string text;
    for (const char c : to_json(data)) {
        if (c == '<') text += "\\u003c";
        else text += c;
    }
    return text;
}

std::string page_around(const Value& data, std::string_view style, std::string_view library, std::string_view script,
                        std::string_view start) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>npcsim</title>
<style>{}</style>
</head>
<body>
<noscript>This page draws itself with JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="data">{}</script>
<script>{}</script>
<script>"use strict";
{}
startPage({});
</script>
</body>
</html>
)",
                       style, inert_json(data), library, script, start);
}

} // namespace

std::string viewer_page(const Value& data) {
    return page_around(data, embedded::viewer_css(), "", embedded::viewer_js(), "showViewer");
}

std::string report_page(const Value& data) {
    return page_around(data, embedded::report_css(), embedded::chart_js(), embedded::report_js(), "showReport");
}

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

Value ground_of(const ScenePlan& scene) {
    Value::List safe;
    for (const Rect& zone : scene.safe)
        safe.emplace_back(Value::List{zone.left, zone.top, zone.right - zone.left + 1, zone.bottom - zone.top + 1});
    return Value::Object{{"name", scene.row},
                         {"width", scene.grid->width()},
                         {"height", scene.grid->height()},
                         {"map", packed(pack_map(*scene.grid))},
                         {"safe", safe}};
}

} // namespace npcsim::cli
