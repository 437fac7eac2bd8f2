// Fills the HTML template of a page with the embedded styles and scripts, and with the page's data.

#include "pages/page.hpp"

#include "formats/io/json.hpp"

#include <fmt/format.h>

namespace npcsim::cli {

// cli/pages/Pages.cmake generates these functions.
namespace embedded {
std::string_view viewer_js();
std::string_view viewer_css();
std::string_view report_js();
std::string_view report_css();
std::string_view chart_js();
} // namespace embedded

namespace {

/// JSON with every '<' escaped, so that no text in the data can close the script element around the data.
std::string script_safe_json(const Value& data) {
    std::string text;
    for (const char c : to_json(data)) {
        if (c == '<') text += "\\u003c";
        else text += c;
    }
    return text;
}

std::string page_html(const Value& data, std::string_view style, std::string_view library, std::string_view script,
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
                       style, script_safe_json(data), library, script, start);
}

} // namespace

std::string viewer_page(const Value& data) {
    return page_html(data, embedded::viewer_css(), "", embedded::viewer_js(), "showViewer");
}

std::string report_page(const Value& data) {
    return page_html(data, embedded::report_css(), embedded::chart_js(), embedded::report_js(), "showReport");
}

} // namespace npcsim::cli
