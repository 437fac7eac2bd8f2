#include "formats/tables/workbook_package.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace npcsim {

std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        if (local_name(child.name()) == name) found.push_back(child);
    }
    return found;
}

pugi::xml_node element(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

void each_row_element(const pugi::xml_document& sheet,
                      const std::function<void(pugi::xml_node, std::uint32_t)>& visit) {
    std::uint32_t number = 0;
    for (const pugi::xml_node row : elements(element(sheet.document_element(), "sheetData"), "row")) {
        number = row.attribute("r").as_uint(number + 1);
        visit(row, number);
    }
}

void each_cell_element(pugi::xml_node row, const std::function<void(pugi::xml_node, std::size_t)>& visit) {
    std::size_t next = 0;
    for (const pugi::xml_node cell : elements(row, "c")) {
        const std::string_view address = cell.attribute("r").value();
        const std::size_t column = address.empty() ? next : CellAddress::parse(address).column;
        next = column + 1;
        visit(cell, column);
    }
}

std::string without_escapes(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        unsigned code = 0;
        const bool is_escape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
                               std::from_chars(&text[2], &text[6], code, 16).ptr == &text[6] && code != 0;
        const std::string unit{static_cast<char>(code & 0xff), static_cast<char>(code >> 8)};
        const std::optional<std::string> character = is_escape ? transcode(unit, "UTF-16LE", "UTF-8") : std::nullopt;
        result += character ? std::string_view(*character) : text.substr(0, 1);
        text.remove_prefix(character ? 7 : 1);
    }
    return result;
}

std::string rich_text(pugi::xml_node holder) {
    std::string text = element(holder, "t").text().get();
    for (const pugi::xml_node run : elements(holder, "r")) text += element(run, "t").text().get();
    return without_escapes(text);
}

WorkbookPackage::WorkbookPackage(std::string_view bytes) : archive_(bytes, max_workbook_bytes) {
    const std::vector<Relation> roots = relations_of("");
    const auto main = std::find_if(roots.begin(), roots.end(), [](const Relation& one) {
        return one.type.ends_with("/officeDocument") && one.part.ends_with(".xml");
    });
    if (main == roots.end()) throw InputError("this archive is no .xlsx workbook. Save it as .xlsx, or as CSV.");
    main_part_ = main->part;
    const pugi::xml_document book = read_part(main_part_);
    // A library that cannot calculate asks for a calculation on opening, and never says that one was left unfinished.
    const pugi::xml_node calculation = element(book.document_element(), "calcPr");
    has_placeholder_values_ =
        calculation.attribute("fullCalcOnLoad").as_bool() && calculation.attribute("calcCompleted").as_bool(true);
    const std::vector<Relation> relations = relations_of(main_part_);
    std::map<std::string_view, std::string_view> parts_by_id;
    for (const Relation& relation : relations) {
        parts_by_id.emplace(relation.id, relation.part);
        if (relation.type.ends_with("/styles")) read_styles(relation.part);
        if (!relation.type.ends_with("/sharedStrings")) continue;
        const pugi::xml_document strings = read_optional_part(relation.part);
        for (const pugi::xml_node item : elements(strings.document_element(), "si"))
            strings_.push_back(rich_text(item));
    }
    for (const pugi::xml_node sheet : elements(element(book.document_element(), "sheets"), "sheet"))
        add_sheet(sheet, parts_by_id);
    if (sheets_.empty()) throw InputError("it has no worksheet. Save the table as .xlsx, or as CSV.");
    shared_bytes_ = archive_.bytes_read();
}

const SheetEntry* WorkbookPackage::sheet_named(std::string_view name) const {
    const auto found = sheets_by_name_.find(lower_case(trimmed(name)));
    return found != sheets_by_name_.end() ? &sheets_[found->second] : nullptr;
}

NumberStyle WorkbookPackage::style_of(pugi::xml_node cell) const {
    const std::size_t style = cell.attribute("s").as_uint();
    return style < styles_.size() ? styles_[style] : NumberStyle::plain;
}

pugi::xml_document WorkbookPackage::read_part(const std::string& name, std::string* text) {
    pugi::xml_document document;
    std::optional<std::string> xml = archive_.read(name);
    if (!xml || !document.load_buffer(xml->data(), xml->size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
        throw InputError(fmt::format("its part {} is missing or damaged. Save the workbook again.", name));
    if (text != nullptr) *text = std::move(*xml);
    return document;
}

pugi::xml_document WorkbookPackage::read_optional_part(const std::string& name) {
    return archive_.contains(name) ? read_part(name) : pugi::xml_document();
}

std::vector<WorkbookPackage::Relation> WorkbookPackage::relations_of(const std::filesystem::path& part) {
    const std::filesystem::path list = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
    const pugi::xml_document document = read_optional_part(list.generic_string());
    std::vector<Relation> relations;
    for (const pugi::xml_node node : elements(document.document_element(), "Relationship")) {
        std::string target = node.attribute("Target").value();
        std::replace(target.begin(), target.end(), '\\', '/');
        relations.push_back({node.attribute("Id").value(), node.attribute("Type").value(),
                             (part.parent_path() / target).lexically_normal().relative_path().generic_string()});
    }
    return relations;
}

void WorkbookPackage::add_sheet(pugi::xml_node sheet, const std::map<std::string_view, std::string_view>& parts_by_id) {
    const std::string_view id =
        sheet.find_attribute([](pugi::xml_attribute one) { return local_name(one.name()) == "id"; }).value();
    const bool is_hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
    const auto part = parts_by_id.find(id);
    if (part == parts_by_id.end()) return;
    archive_.charge(part->second.size(), main_part_); // many sheets may name one long part
    sheets_by_name_.try_emplace(lower_case(trimmed(sheet.attribute("name").value())), sheets_.size());
    sheets_.push_back({sheet.attribute("name").value(), std::string(part->second), is_hidden});
}

void WorkbookPackage::read_styles(const std::string& part) {
    const pugi::xml_document document = read_optional_part(part);
    std::map<int, NumberStyle> own;
    for (const pugi::xml_node format : elements(element(document.document_element(), "numFmts"), "numFmt"))
        own[format.attribute("numFmtId").as_int()] = style_of_code(format.attribute("formatCode").value());
    for (const pugi::xml_node style : elements(element(document.document_element(), "cellXfs"), "xf")) {
        const int id = style.attribute("numFmtId").as_int();
        styles_.push_back(own.contains(id) ? own.at(id) : style_of_built_in(id));
    }
}

} // namespace npcsim
