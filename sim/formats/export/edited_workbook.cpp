#include "formats/export/edited_workbook.hpp"

#include "core/error.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim {
namespace {

/// The text of an XML part, in which pieces are replaced from front to back. Saving a parsed document instead would
/// respell the rest of it.
class XmlSplicer {
public:
    struct Span {
        std::size_t begin = 0;
        std::size_t content = 0; // just after the start tag
        std::size_t close = 0;   // where the end tag begins
        std::size_t end = 0;
    };

    explicit XmlSplicer(std::string_view text) : text_(text) {}

    /// The element must not contain another of its own name.
    [[nodiscard]] Span span_of(pugi::xml_node node) const {
        const std::string name = node.name();
        const auto begin = static_cast<std::size_t>(node.offset_debug() - 1);
        if (begin >= text_.size() || !text_.substr(begin).starts_with('<' + name)) refuse();
        std::size_t at = begin;
        for (; at < text_.size() && text_[at] != '>'; ++at) {
            if (text_[at] == '"' || text_[at] == '\'') at = std::min(text_.find(text_[at], at + 1), text_.size());
        }
        if (at >= text_.size()) refuse();
        if (text_[at - 1] == '/') return {begin, at + 1, at + 1, at + 1};
        for (std::size_t close = at; (close = text_.find("</" + name, close + 1)) != std::string_view::npos;) {
            const std::size_t last = text_.find_first_not_of(" \t\r\n", close + 2 + name.size());
            if (last != std::string_view::npos && text_[last] == '>') return {begin, at + 1, close, last + 1};
        }
        refuse();
    }

    [[nodiscard]] std::string_view text_of(pugi::xml_node node) const {
        const Span span = span_of(node);
        return text_.substr(span.begin, span.end - span.begin);
    }

    void replace(std::size_t begin, std::size_t end, std::string_view fresh) {
        if (begin < copied_) refuse();
        result_.append(text_.substr(copied_, begin - copied_)).append(fresh);
        copied_ = end;
    }
    void replace(pugi::xml_node node, std::string_view fresh) {
        replace(span_of(node).begin, span_of(node).end, fresh);
    }

    std::string finish() { return std::move(result_.append(text_.substr(copied_))); }

private:
    [[noreturn]] static void refuse() {
        throw InputError("its XML is in a form that cannot be edited. Save the workbook again.");
    }

    std::string_view text_;
    std::string result_;
    std::size_t copied_ = 0;
};

std::string prefix_of(pugi::xml_node node) {
    const std::string_view name = node.name();
    return std::string(name.substr(0, name.find(':') + 1));
}

/// An element's attributes as XML, without those that `dropped` names.
std::string attributes_xml(pugi::xml_node node, std::initializer_list<std::string_view> dropped) {
    std::string xml;
    for (const pugi::xml_attribute attribute : node.attributes()) {
        if (std::find(dropped.begin(), dropped.end(), attribute.name()) != dropped.end()) continue;
        xml += fmt::format(" {}=\"", attribute.name());
        for (const char c : std::string_view(attribute.value()))
            xml += c == '"' || c == '<' || c == '&' ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
        xml += '"';
    }
    return xml;
}

/// `cell` has the attributes to keep. A cell that held text goes on holding text, since exporters may rely on that.
std::string cell_xml(pugi::xml_node cell, std::string_view text, NumberStyle style) {
    const std::string prefix = prefix_of(cell);
    const auto with = [&](std::string_view type, const std::string& contents) {
        return fmt::format("<{0}c{1}{2}>{3}</{0}c>", prefix, attributes_xml(cell, {"t", "cm", "vm"}),
                           type.empty() ? "" : fmt::format(" t=\"{}\"", type), contents);
    };
    const auto value = [&](std::string_view stored) { return fmt::format("<{0}v>{1}</{0}v>", prefix, stored); };
    if (text.empty()) return with("", "");
    const std::string_view type = cell.attribute("t").as_string("n");
    const std::string lowered = lower_case(text);
    if (type == "n" || type == "b") {
        if (lowered == "true" || lowered == "false") {
            const std::string constant =
                fmt::format("<{0}f>{1}()</{0}f>", prefix, lowered == "true" ? "TRUE" : "FALSE");
            return with("b", (element(cell, "f").empty() ? "" : constant) + value(lowered == "true" ? "1" : "0"));
        }
        if (style == NumberStyle::plain && fits_number_cell(text)) return with("", value(text));
        const std::optional<Decimal> percent = parse_decimal(text.substr(0, text.size() - 1));
        if (style == NumberStyle::percent && text.ends_with('%') && percent) {
            const double share = static_cast<double>(percent->digits) / static_cast<double>(percent->divisor) / 100;
            return with("", value(fmt::format("{:.15g}", share)));
        }
    }
    return with("inlineStr", inline_text_xml(text, prefix));
}

/// Makes the element of a cell that the file lacks. Until now the cell showed the style of its row or its column.
pugi::xml_node new_cell(pugi::xml_document& holder, pugi::xml_node row, CellAddress address) {
    holder.reset();
    pugi::xml_node cell = holder.append_child((prefix_of(row) + 'c').c_str());
    cell.append_attribute("r") = address.text().c_str();
    unsigned style = 0;
    for (const pugi::xml_node columns : elements(element(row.parent().parent(), "cols"), "col")) {
        if (columns.attribute("min").as_uint() <= address.column + 1 &&
            address.column < columns.attribute("max").as_uint())
            style = columns.attribute("style").as_uint();
    }
    if (row.attribute("customFormat").as_bool()) style = row.attribute("s").as_uint();
    if (style != 0) cell.append_attribute("s") = style;
    return cell;
}

} // namespace

const WorkbookFormulas& EditedWorkbook::formulas() { return formulas_ ? *formulas_ : formulas_.emplace(package_); }

void EditedWorkbook::check_is_no_formula(const SheetCell& cell) {
    const std::string* formula = formulas().formula_at(cell);
    // LibreOffice stores a typed TRUE as a formula.
    if (formula == nullptr || *formula == "TRUE()" || *formula == "FALSE()") return;
    const std::vector<std::string> inputs = formulas().inputs_of(cell);
    const std::string advice =
        inputs.empty() ? "Change it in the spreadsheet" : fmt::format("It is fed by {}", fmt::join(inputs, ", "));
    throw InputError(fmt::format("cell {} of sheet {} has the formula ={}, and formulas are never overwritten. {}",
                                 cell.address.text(), package_.sheets()[cell.sheet].name, *formula, advice));
}

void EditedWorkbook::set(const SheetCell& cell, std::string text) {
    if (stale_) throw BrokenInvariant("a workbook's cells are set before its dependents are found");
    edits_[cell] = std::move(text);
}

const std::set<SheetCell>& EditedWorkbook::stale_cells() {
    if (stale_) return *stale_;
    std::vector<SheetCell> changed;
    changed.reserve(edits_.size());
    for (const auto& edit : edits_) changed.push_back(edit.first);
    return stale_.emplace(changed.empty() ? std::set<SheetCell>() : formulas().dependents_of(changed));
}

std::string EditedWorkbook::edited_sheet(std::size_t sheet) {
    std::string text;
    const pugi::xml_document document = package_.read_part(package_.sheets()[sheet].part, &text);
    XmlSplicer xml(text);
    pugi::xml_document scratch;
    each_row_element(document, [&](pugi::xml_node row, std::uint32_t number) {
        auto edit = edits_.lower_bound({sheet, {number, 0}});
        const auto edits_end = edits_.upper_bound({sheet, {number, std::string::npos}});
        const auto add_cells_before = [&](std::size_t column, std::size_t offset) {
            for (; edit != edits_end && edit->first.address.column < column; ++edit) {
                const pugi::xml_node cell = new_cell(scratch, row, edit->first.address);
                xml.replace(offset, offset, cell_xml(cell, edit->second, package_.style_of(cell)));
            }
        };
        pugi::xml_node last;
        each_cell_element(row, [&](pugi::xml_node cell, std::size_t column) {
            last = cell;
            if (edit != edits_end) add_cells_before(column, xml.span_of(cell).begin);
            if (edit != edits_end && edit->first.address.column == column) {
                xml.replace(cell, cell_xml(cell, edit->second, package_.style_of(cell)));
                ++edit;
            } else if (stale_cells().contains({sheet, {number, column}})) {
                const pugi::xml_node formula = element(cell, "f");
                xml.replace(cell, fmt::format("<{0}{1}>{2}</{0}>", cell.name(), attributes_xml(cell, {"t", "vm"}),
                                              formula.empty() ? "" : xml.text_of(formula)));
            }
        });
        if (edit != edits_end && !last.empty()) add_cells_before(std::string::npos, xml.span_of(last).end);
    });
    return xml.finish();
}

std::string EditedWorkbook::main_part_that_recalculates() {
    std::string text;
    const pugi::xml_document document = package_.read_part(package_.main_part(), &text);
    XmlSplicer xml(text);
    const pugi::xml_node book = document.document_element();
    const pugi::xml_node old = element(book, "calcPr");
    // `calcCompleted` tells the reader that a program which calculates wrote the values that are left.
    const std::string settings = fmt::format(R"(<{}calcPr{} fullCalcOnLoad="1"{}/>)", prefix_of(book),
                                             attributes_xml(old, {"fullCalcOnLoad", "calcCompleted"}),
                                             package_.has_placeholder_values() ? "" : R"( calcCompleted="0")");
    if (!old.empty()) {
        xml.replace(old, settings);
        return xml.finish();
    }
    std::size_t place = 0;
    for (const std::string_view before : {"sheets", "functionGroups", "externalReferences", "definedNames"}) {
        if (!element(book, before).empty()) place = std::max(place, xml.span_of(element(book, before)).end);
    }
    xml.replace(place, place, settings);
    return xml.finish();
}

const std::string& EditedWorkbook::bytes() {
    if (bytes_) return *bytes_;
    if (edits_.empty()) return bytes_.emplace(original_);
    std::set<std::size_t> sheets;
    for (const auto& edit : edits_) sheets.insert(edit.first.sheet);
    for (const SheetCell& cell : stale_cells()) sheets.insert(cell.sheet);
    ZipContents parts;
    for (const std::size_t sheet : sheets) {
        package_.start_table();
        parts[package_.sheets()[sheet].part] = edited_sheet(sheet);
    }
    package_.start_table();
    if (!stale_cells().empty()) parts[package_.main_part()] = main_part_that_recalculates();
    return bytes_.emplace(zip_with(original_, parts));
}

} // namespace npcsim
