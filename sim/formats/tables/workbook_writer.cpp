#include "formats/tables/workbook_writer.hpp"

#include "formats/io/unpacking.hpp"
#include "formats/tables/cell_range.hpp"
#include "formats/tables/csv.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace npcsim {
namespace {

constexpr std::uint32_t rows_in_sheet = 1'048'576;
constexpr std::string_view xml_declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view sheet_namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view relation_namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

std::string row_xml(const CsvRow& row, std::uint32_t number) {
    std::string xml = fmt::format(R"(<row r="{}">)", number);
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string_view text = unguarded(row.cells[column]);
        if (text.empty()) continue;
        const std::string address = CellAddress{number, column}.text();
        if (number > 1 && fits_number_cell(text)) xml += fmt::format(R"(<c r="{}"><v>{}</v></c>)", address, text);
        else
            xml += fmt::format(R"(<c r="{}" s="{}" t="inlineStr">{}</c>)", address, number == 1 ? 1 : 0,
                               inline_text_xml(text));
    }
    return xml + "</row>";
}

/// The header stays in view, and each column is as wide as its longest cell, within reason.
std::string sheet_xml(const std::string& rows, const std::vector<std::size_t>& widths) {
    std::string columns;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1,
                               std::clamp<std::size_t>(widths[i] + 2, 9, 60));
    }
    return fmt::format(R"({}<worksheet xmlns="{}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" )"
                       R"(topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
                       "{}<sheetData>{}</sheetData></worksheet>",
                       xml_declaration, sheet_namespace, columns.empty() ? "" : "<cols>" + columns + "</cols>", rows);
}

/// Style 0 is plain, and style 1 is bold.
std::string styles_xml() {
    return fmt::format(
        R"({}<styleSheet xmlns="{}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
        R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill )"
        R"(patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1">)"
        R"(<border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/>)"
        R"(<xf fontId="1" xfId="0" applyFont="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" )"
        R"(builtinId="0"/></cellStyles></styleSheet>)",
        xml_declaration, sheet_namespace);
}

std::string relations_xml(const std::string& relations) {
    return fmt::format(
        R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
        xml_declaration, relations);
}

std::string workbook_of_sheets(const std::vector<std::string>& sheets, const std::vector<std::size_t>& widths) {
    const auto relation = [](std::size_t id, std::string_view type, std::string_view target) {
        return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", id, relation_namespace, type,
                           target);
    };
    const auto content_type = [](std::string_view part, std::string_view type) {
        return fmt::format(R"(<Override PartName="/xl/{}" )"
                           R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                           part, type);
    };
    ZipContents parts;
    std::string types = content_type("workbook.xml", "sheet.main") + content_type("styles.xml", "styles");
    std::string relations = relation(sheets.size() + 1, "styles", "styles.xml");
    std::string entries;
    for (std::size_t number = 1; number <= sheets.size(); ++number) {
        const std::string part = fmt::format("worksheets/sheet{}.xml", number);
        parts["xl/" + part] = sheet_xml(sheets[number - 1], widths);
        types += content_type(part, "worksheet");
        relations += relation(number, "worksheet", part);
        entries += fmt::format(R"(<sheet name="Sheet{0}" sheetId="{0}" r:id="rId{0}"/>)", number);
    }
    parts["[Content_Types].xml"] =
        fmt::format(R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default )"
                    R"(Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
                    R"(<Default Extension="xml" ContentType="application/xml"/>{}</Types>)",
                    xml_declaration, types);
    parts["_rels/.rels"] = relations_xml(relation(1, "officeDocument", "xl/workbook.xml"));
    parts["xl/_rels/workbook.xml.rels"] = relations_xml(relations);
    parts["xl/styles.xml"] = styles_xml();
    parts["xl/workbook.xml"] = fmt::format(
        R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews><sheets>{}</sheets></workbook>)",
        xml_declaration, sheet_namespace, relation_namespace, entries);
    return zip_with("", parts);
}

} // namespace

bool is_workbook_name(const Path& path) { return lower_case(path.extension().string()) == ".xlsx"; }

std::string table_bytes_for(const Path& path, std::string csv) {
    if (!is_workbook_name(path)) return csv;
    const std::vector<CsvRow> rows = parse_csv("sep=,\n" + csv, Origin::of(path.string()), {}).rows;
    std::vector<std::string> sheets(1);
    std::vector<std::size_t> widths;
    std::uint32_t number = 0;
    for (const CsvRow& row : rows) {
        if (number == rows_in_sheet) {
            sheets.push_back(row_xml(rows.front(), 1));
            number = 1;
        }
        sheets.back() += row_xml(row, ++number);
        widths.resize(std::max(widths.size(), row.cells.size()));
        for (std::size_t i = 0; i < row.cells.size(); ++i) widths[i] = std::max(widths[i], row.cells[i].size());
    }
    return workbook_of_sheets(sheets, widths);
}

bool fits_number_cell(std::string_view text) {
    double number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return false;
    const bool has_point = text.find('.') != std::string_view::npos;
    return has_point || fmt::format("{:.15g}", number) == text;
}

std::string inline_text_xml(std::string_view text, std::string_view prefix) {
    std::string escaped;
    for (; !text.empty(); text.remove_prefix(1)) {
        const auto byte = static_cast<unsigned char>(text.front());
        const bool looks_like_escape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_';
        if (text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf")) {
            escaped += text[2] == '\xbe' ? "_xFFFE_" : "_xFFFF_";
            text.remove_prefix(2);
        } else if ((byte < ' ' && byte != '\n' && byte != '\t') || looks_like_escape)
            escaped += fmt::format("_x{:04X}_", byte);
        else if (byte == '<' || byte == '>' || byte == '&') escaped += fmt::format("&#{};", static_cast<int>(byte));
        else escaped += text.front();
    }
    return fmt::format(R"(<{0}is><{0}t xml:space="preserve">{1}</{0}t></{0}is>)", prefix, escaped);
}

} // namespace npcsim
