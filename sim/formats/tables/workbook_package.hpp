#pragma once

// The structure of an `.xlsx` file, which is a zip archive of XML parts. Reading a table and editing one share it.

#include "formats/io/unpacking.hpp"
#include "formats/tables/cell_range.hpp"
#include "formats/tables/number_formats.hpp"

#include <pugixml.hpp>

#include <filesystem>
#include <map>
#include <vector>

namespace npcsim {

/// Strips a name's namespace prefix, which differs between the programs that write workbooks.
inline std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }
std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name);
pugi::xml_node element(pugi::xml_node parent, std::string_view name);

/// Calls `visit` for each row of a worksheet, with the row's number.
void each_row_element(const pugi::xml_document& sheet, const std::function<void(pugi::xml_node, std::uint32_t)>& visit);
/// Calls `visit` for each cell of a row, with the cell's column.
void each_cell_element(pugi::xml_node row, const std::function<void(pugi::xml_node, std::size_t)>& visit);

struct SheetEntry {
    std::string name;
    std::string part;
    bool is_hidden = false;
};

/// The methods throw InputError.
class WorkbookPackage {
public:
    /// `bytes` must outlive the package.
    explicit WorkbookPackage(std::string_view bytes);

    [[nodiscard]] const std::vector<SheetEntry>& sheets() const { return sheets_; }
    /// Ignores case. Returns null if the workbook has no such sheet.
    [[nodiscard]] const SheetEntry* sheet_named(std::string_view name) const;
    /// The part that lists the sheets and the defined names.
    [[nodiscard]] const std::string& main_part() const { return main_part_; }
    [[nodiscard]] const std::vector<std::string>& strings() const { return strings_; }
    [[nodiscard]] NumberStyle style_of(pugi::xml_node cell) const;
    /// Whether a formula's stored 0 may only stand in for a value that was never calculated.
    [[nodiscard]] bool has_placeholder_values() const { return has_placeholder_values_; }

    /// The limit on unpacked bytes applies to each table together with the parts that all sheets share.
    void start_table() { archive_.set_bytes_read(shared_bytes_); }
    /// If `text` is given, it receives the part's bytes.
    [[nodiscard]] pugi::xml_document read_part(const std::string& name, std::string* text = nullptr);

private:
    struct Relation {
        std::string id;
        std::string type;
        std::string part;
    };

    [[nodiscard]] pugi::xml_document read_optional_part(const std::string& name);
    [[nodiscard]] std::vector<Relation> relations_of(const std::filesystem::path& part);
    void add_sheet(pugi::xml_node sheet, const std::map<std::string_view, std::string_view>& parts_by_id);
    void read_styles(const std::string& part);

    ZipArchive archive_;
    std::string main_part_;
    std::vector<SheetEntry> sheets_;
    std::map<std::string, std::size_t> sheets_by_name_;
    std::vector<std::string> strings_;
    std::vector<NumberStyle> styles_;
    bool has_placeholder_values_ = false;
    std::size_t shared_bytes_ = 0;
};

/// Returns a cell's text, which may be plain or in runs of several fonts. Phonetic guides are left out.
std::string rich_text(pugi::xml_node holder);
/// Decodes escapes such as "_x001B_", which a workbook uses for characters that XML cannot hold.
std::string without_escapes(std::string_view text);

} // namespace npcsim
