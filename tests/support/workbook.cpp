#include "support/workbook.hpp"

#include "formats/tables/cell_range.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim::testing {
namespace {

std::string test_cell_xml(std::string_view cell, const std::string& address) {
    if (cell.empty()) return "";
    if (parse_decimal(cell)) return fmt::format(R"(<c r="{}"><v>{}</v></c>)", address, cell);
    if (!cell.starts_with('=')) {
        std::string text;
        for (const char c : cell) text += c == '<' ? "&lt;" : std::string(1, c);
        return fmt::format(R"(<c r="{}" t="inlineStr"><is><t>{}</t></is></c>)", address, text);
    }
    const std::size_t space = cell.rfind(' ');
    return fmt::format(R"(<c r="{}"><f>{}</f><v>{}</v></c>)", address, cell.substr(1, space - 1),
                       cell.substr(space + 1));
}

} // namespace

std::string sheet_xml(const std::string& rows, const std::string& after) {
    std::string xml = "<worksheet><sheetData>";
    std::uint32_t number = 0;
    for (std::string_view rest = rows; !rest.empty();) {
        std::string_view line = take_line(rest);
        xml += fmt::format(R"(<row r="{}">)", ++number);
        for (std::size_t column = 0; !line.empty(); ++column) {
            const std::string_view cell = line.substr(0, line.find('|'));
            xml += test_cell_xml(cell, CellAddress{number, column}.text());
            line.remove_prefix(std::min(cell.size() + 1, line.size()));
        }
        xml += "</row>";
    }
    return xml + "</sheetData>" + after + "</worksheet>";
}

ZipMembers workbook_parts(const ZipMembers& sheets, const std::string& after) {
    ZipMembers parts{{"_rels/.rels", R"(<r><Relationship Type="/officeDocument" Target="xl/book.xml"/></r>)"}};
    std::string entries;
    std::string relations;
    for (const auto& [name, xml] : sheets) {
        entries += fmt::format(R"(<sheet name="{}" id="{}"/>)", name, parts.size());
        relations += fmt::format(R"(<Relationship Id="{0}" Target="sheet{0}.xml"/>)", parts.size());
        parts.emplace_back(fmt::format("xl/sheet{}.xml", parts.size()), xml);
    }
    parts.emplace_back("xl/book.xml", "<workbook><sheets>" + entries + "</sheets>" + after + "</workbook>");
    parts.emplace_back("xl/_rels/book.xml.rels", "<r>" + relations + "</r>");
    return parts;
}

} // namespace npcsim::testing
