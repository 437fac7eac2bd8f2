#include "watch/live_page.hpp"

#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "formats/output/printable.hpp"
#include "platform/process.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {

// cli/CMakeLists.txt generates this function.
namespace embedded {
std::string_view live_js();
} // namespace embedded

void show_in_browser(const Path& page) {
    try {
        platform::open_in_browser(page);
    } catch (const InputError& problem) {
        report("warning", fmt::format("cannot show the page: {}. Open {} yourself.", problem.what(), page.string()));
    }
}

void LivePage::show(const Path& report) {
    constexpr std::string_view allowed_scripts = "script-src ";
    std::string html = read_file(report);
    html.insert(html.find(allowed_scripts) + allowed_scripts.size(), "'self' file: ");
    html.insert(html.rfind("</body>"),
                fmt::format("<script>{}\nfollowWatch({});</script>\n", embedded::live_js(), ++version_));
    const Path page = folder_.path("live.html");
    write_file(page, html);
    show_notice("");
    if (version_ == 1) show_in_browser(page);
}

void LivePage::show_notice(const std::string& notice) const {
    std::string lines;
    for (const std::string_view line : split_lines(notice)) lines += printable(line) + '\n';
    const Value status = Value::Object{{"version", version_}, {"notice", lines}};
    write_file(folder_.path("status.js"),
               fmt::format("dispatchEvent(new CustomEvent('npcsim-status', {{detail: {}}}));\n", to_json(status)));
}

} // namespace npcsim::cli
