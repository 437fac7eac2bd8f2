#include "formats/tables/workbook.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/io/encoding.hpp"
#include "formats/tables/number_formats.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace npcsim {
namespace {

/// Strips a name's namespace prefix, which differs between the programs that write workbooks.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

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

/// Decodes escapes such as "_x001B_", which a workbook uses for characters that XML cannot hold.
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

/// Returns a cell's text, which may be plain or in runs of several fonts. Phonetic guides are left out.
std::string rich_text(pugi::xml_node holder) {
    std::string text = element(holder, "t").text().get();
    for (const pugi::xml_node run : elements(holder, "r")) text += element(run, "t").text().get();
    return without_escapes(text);
}

struct CellAddress {
    std::size_t column = 0; // from 0
    std::uint32_t row = 0;  // from 1
};

CellAddress parse_address(std::string_view text) {
    const std::size_t letters = std::min(text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), text.size());
    std::size_t column = 0;
    for (const char c : text.substr(0, std::min<std::size_t>(letters, 4))) column = column * 26 + (c - 'A' + 1);
    const std::optional<std::int64_t> row = parse_integer(text.substr(letters));
    if (column == 0 || column > max_table_columns || !row)
        throw InputError(fmt::format("'{}' is no cell's address. Save the workbook again.", text));
    return {column - 1, static_cast<std::uint32_t>(*row)};
}

} // namespace

struct SheetEntry {
    std::string name;
    std::string part;
    bool is_hidden = false;
};

class Workbook {
public:
    explicit Workbook(std::string_view bytes) : archive_(bytes, max_workbook_bytes) {
        const std::vector<Relation> roots = relations_of("");
        const auto main = std::find_if(roots.begin(), roots.end(), [](const Relation& one) {
            return one.type.ends_with("/officeDocument") && one.part.ends_with(".xml");
        });
        if (main == roots.end()) throw InputError("this archive is no .xlsx workbook. Save it as .xlsx, or as CSV.");
        const pugi::xml_document book = read_part(main->part);
        awaits_calculation_ = element(book.document_element(), "calcPr").attribute("fullCalcOnLoad").as_bool();
        const std::vector<Relation> relations = relations_of(main->part);
        std::map<std::string_view, std::string_view> parts_by_id;
        for (const Relation& relation : relations) {
            parts_by_id.emplace(relation.id, relation.part);
            if (relation.type.ends_with("/sharedStrings")) read_strings(relation.part);
            if (relation.type.ends_with("/styles")) read_styles(relation.part);
        }
        for (const pugi::xml_node sheet : elements(element(book.document_element(), "sheets"), "sheet"))
            add_sheet(sheet, parts_by_id);
        if (sheets_.empty()) throw InputError("it has no worksheet. Save the table as .xlsx, or as CSV.");
        shared_unpacked_bytes_ = archive_.bytes_read();
        shared_table_bytes_ = table_bytes_;
    }

    [[nodiscard]] const std::vector<SheetEntry>& sheets() const { return sheets_; }

    /// Returns null if the workbook has no such sheet.
    [[nodiscard]] const SheetEntry* sheet_named(std::string_view name) const {
        const auto found = sheets_by_name_.find(lower_case(trimmed(name)));
        return found != sheets_by_name_.end() ? &sheets_[found->second] : nullptr;
    }

    /// The limits apply to each table together with the parts that all sheets share.
    void start_table() {
        archive_.set_bytes_read(shared_unpacked_bytes_);
        table_bytes_ = shared_table_bytes_;
    }

    std::vector<CsvRow> rows_of(const SheetEntry& sheet) {
        const pugi::xml_document document = read_part(sheet.part);
        std::vector<CsvRow> rows;
        std::uint32_t number = 0;
        for (const pugi::xml_node node : elements(element(document.document_element(), "sheetData"), "row")) {
            number = node.attribute("r").as_uint(number + 1);
            if (CsvRow row = read_row(node, number); !row.cells.empty()) rows.push_back(std::move(row));
        }
        for (const pugi::xml_node merge : elements(element(document.document_element(), "mergeCells"), "mergeCell"))
            fill_down(merge.attribute("ref").value(), rows);
        return rows;
    }

private:
    struct Relation {
        std::string id;
        std::string type;
        std::string part;
    };

    [[nodiscard]] pugi::xml_document read_part(const std::string& name, bool may_be_absent = false) {
        pugi::xml_document document;
        const std::optional<std::string> xml = archive_.read(name);
        if (!xml && may_be_absent) return document;
        if (!xml || !document.load_buffer(xml->data(), xml->size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
            throw InputError(fmt::format("its part {} is missing or damaged. Save the workbook again.", name));
        return document;
    }

    [[nodiscard]] std::vector<Relation> relations_of(const std::filesystem::path& part) {
        const std::filesystem::path list = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
        const pugi::xml_document document = read_part(list.generic_string(), true);
        std::vector<Relation> relations;
        for (const pugi::xml_node node : elements(document.document_element(), "Relationship")) {
            const std::filesystem::path target = part.parent_path() / node.attribute("Target").value();
            relations.push_back({node.attribute("Id").value(), node.attribute("Type").value(),
                                 target.lexically_normal().relative_path().generic_string()});
        }
        return relations;
    }

    void add_sheet(pugi::xml_node sheet, const std::map<std::string_view, std::string_view>& parts_by_id) {
        const std::string_view id =
            sheet.find_attribute([](pugi::xml_attribute one) { return local_name(one.name()) == "id"; }).value();
        const bool is_hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
        const auto part = parts_by_id.find(id);
        if (part == parts_by_id.end()) return;
        charge(part->second.size());
        sheets_by_name_.try_emplace(lower_case(trimmed(sheet.attribute("name").value())), sheets_.size());
        sheets_.push_back({sheet.attribute("name").value(), std::string(part->second), is_hidden});
    }

    void read_strings(const std::string& part) {
        const pugi::xml_document document = read_part(part, true);
        for (const pugi::xml_node item : elements(document.document_element(), "si"))
            strings_.push_back(rich_text(item));
    }

    void read_styles(const std::string& part) {
        const pugi::xml_document document = read_part(part, true);
        std::map<int, NumberStyle> own;
        for (const pugi::xml_node format : elements(element(document.document_element(), "numFmts"), "numFmt"))
            own[format.attribute("numFmtId").as_int()] = style_of_code(format.attribute("formatCode").value());
        for (const pugi::xml_node style : elements(element(document.document_element(), "cellXfs"), "xf")) {
            const int id = style.attribute("numFmtId").as_int();
            styles_.push_back(own.contains(id) ? own.at(id) : style_of_built_in(id));
        }
    }

    CsvRow read_row(pugi::xml_node node, std::uint32_t number) {
        CsvRow row{number, {}};
        std::size_t next = 0;
        for (const pugi::xml_node cell : elements(node, "c")) {
            const std::string_view address = cell.attribute("r").value();
            const std::size_t column = address.empty() ? next : parse_address(address).column;
            next = column + 1;
            std::string fault = fault_of(cell);
            const std::string text = fault.empty() ? text_of(cell) : "?";
            if (!fault.empty()) row.faults.emplace_back(column, std::move(fault));
            if (!trimmed(text).empty()) put(row, column, text);
        }
        return row;
    }

    /// Counts bytes against the workbook's limit. One shared string, or one cell far to the right, can take much more
    /// memory than it takes in the file.
    void charge(std::size_t bytes) {
        table_bytes_ += bytes + 1;
        if (table_bytes_ <= max_workbook_bytes) return;
        throw InputError(fmt::format("its cells come to over the limit of {} MiB. Save the table as CSV.",
                                     max_workbook_bytes / mebibyte));
    }

    void put(CsvRow& row, std::size_t column, const std::string& text) {
        const std::size_t width = std::max(row.cells.size(), column + 1);
        charge((width - row.cells.size()) * sizeof(std::string) + text.size());
        row.cells.resize(width);
        row.cells[column] = text;
    }

    [[nodiscard]] NumberStyle style_of(pugi::xml_node cell) const {
        const std::size_t style = cell.attribute("s").as_uint();
        return style < styles_.size() ? styles_[style] : NumberStyle::plain;
    }

    [[nodiscard]] std::string fault_of(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::string_view value = element(cell, "v").text().get();
        // Libraries that write formulas cannot calculate them, and store nothing or 0 as the result.
        const bool is_placeholder = (value.empty() && type != "str") || (value == "0" && awaits_calculation_);
        if (!element(cell, "f").empty() && is_placeholder)
            return "has a formula that was never worked out. Recalculate the workbook in a spreadsheet, and save it.";
        if (type == "e") return fmt::format("has the error {}. Correct its formula.", value);
        if (type == "d" || (type == "n" && !value.empty() && style_of(cell) == NumberStyle::date))
            return "has a date or a time of day. Format it as a number or as text, and type it again.";
        return "";
    }

    [[nodiscard]] std::string text_of(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::string_view value = element(cell, "v").text().get();
        if (type == "inlineStr") return rich_text(element(cell, "is"));
        if (value.empty()) return "";
        if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
        if (type == "s") {
            const auto index = static_cast<std::size_t>(parse_integer(value).value_or(-1));
            if (index >= strings_.size()) throw InputError("a cell names a text that it lacks. Save it again.");
            return strings_[index];
        }
        double number = 0;
        const char* end = value.data() + value.size();
        if (type != "n" || std::from_chars(value.data(), end, number).ptr != end) return without_escapes(value);
        // A spreadsheet shows 15 digits, so 100 * 1.1 is 110 and not 110.00000000000001.
        return style_of(cell) == NumberStyle::percent ? fmt::format("{:.15g}%", number * 100)
                                                      : fmt::format("{:.15g}", number);
    }

    /// Copies the value of a cell that is merged over several rows into each of those rows.
    void fill_down(std::string_view range, std::vector<CsvRow>& rows) {
        const CellAddress first = parse_address(range.substr(0, range.find(':')));
        const CellAddress last = parse_address(range.substr(range.find(':') + 1));
        const auto top = std::partition_point(rows.begin(), rows.end(),
                                              [line = first.row](const CsvRow& row) { return row.line < line; });
        if (top == rows.end() || top->line != first.row || first.column >= top->cells.size()) return;
        for (auto row = top + 1; row != rows.end() && row->line <= last.row; ++row) {
            put(*row, first.column, top->cells[first.column]);
            for (const auto& fault : top->faults) {
                charge(fault.second.size());
                if (fault.first == first.column) row->faults.push_back(fault);
            }
        }
    }

    ZipArchive archive_;
    std::vector<SheetEntry> sheets_;
    std::map<std::string, std::size_t> sheets_by_name_;
    std::vector<std::string> strings_;
    std::vector<NumberStyle> styles_;
    bool awaits_calculation_ = false;
    std::size_t table_bytes_ = 0;
    std::size_t shared_table_bytes_ = 0;
    std::size_t shared_unpacked_bytes_ = 0;
};

namespace {

const SheetEntry& wanted_sheet(const Workbook& book, const Value& wanted) {
    if (const SheetEntry* named = book.sheet_named(wanted.is<std::string>() ? wanted.text() : wanted.to_toml()))
        return *named;
    if (wanted.is<std::int64_t>() && wanted.integer() >= 1 && wanted.integer() <= std::ssize(book.sheets()))
        return book.sheets()[static_cast<std::size_t>(wanted.integer() - 1)];
    std::vector<std::string> names;
    for (const SheetEntry& sheet : book.sheets()) names.push_back(sheet.name);
    throw InputError(fmt::format("it has no sheet {}. Its sheets are: {}.", wanted.to_toml(), fmt::join(names, ", ")));
}

} // namespace

TableFile::TableFile(std::string bytes, Origin origin) : bytes_(std::move(bytes)), origin_(std::move(origin)) {}
TableFile::~TableFile() = default;

std::shared_ptr<TableFile> TableFileCache::open(const Path& path, const std::function<std::string()>& read) {
    if (const auto known = workbooks_.find(path); known != workbooks_.end()) return known->second;
    auto file = std::make_shared<TableFile>(read(), Origin::of(path.string()));
    if (file->is_workbook()) workbooks_.emplace(path, file);
    return file;
}

Worksheet TableFile::read_worksheet(const Value& wanted, std::string_view default_name, Diagnostics& diagnostics) {
    try {
        if (!workbook_) workbook_ = std::make_unique<Workbook>(bytes_);
        Workbook& book = *workbook_;
        book.start_table();
        const auto read = [&](const SheetEntry& sheet) {
            const std::string place = fmt::format("{}, sheet {}", origin_.describe(), sheet.name);
            return Worksheet{Origin::of(place, Source::Kind::workbook), book.rows_of(sheet)};
        };
        if (!wanted.is_null()) return read(wanted_sheet(book, wanted));
        if (const SheetEntry* usual = book.sheet_named(default_name)) return read(*usual);

        Worksheet first{origin_, {}};
        for (const SheetEntry& sheet : book.sheets()) {
            if (sheet.is_hidden) continue;
            if (first.rows.empty()) first = read(sheet);
            else if (!book.rows_of(sheet).empty()) {
                diagnostics.warn(
                    "workbooks have several sheets", first.origin,
                    fmt::format(R"(reading this sheet, and not '{}'. In [tables], choose with sheet = "NAME".)",
                                sheet.name));
                break;
            }
        }
        return first;
    } catch (const InputError& problem) {
        fail(origin_, problem.what());
    }
}

std::string column_letters(std::size_t place) {
    std::string letters;
    for (++place; place > 0; place = (place - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (place - 1) % 26));
    return letters;
}

} // namespace npcsim
