#include "formats/tables/table_options.hpp"

#include "formats/io/encoding.hpp"
#include "formats/io/file_options.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {

TableOptions::TableOptions(const Value& options, const Origin& origin) : sheet(options["sheet"]) {
    if (!sheet.is_null() && !sheet.is<std::string>() && !sheet.is<std::int64_t>())
        fail(origin, "sheet must be a sheet's name in quotes, or its number from 1");
    const FileOptions given(options, origin);
    header_row = given.row_number("header_row");
    first_row = given.row_number("first_row");
    if (first_row && *first_row <= header_row.value_or(0))
        fail(origin, "first_row is the first row of data, so it must be below header_row. Rows count from 1.");
    blanks = given.blanks();
    rounds = given.flag("round", false);
    if (const Value& scale = options["scale"]; !scale.is_null()) {
        constexpr std::string_view rule =
            "scale must give our keys factors from 1e-9 to 1e9, such as { attack_ms = 1000 }";
        if (!scale.is<Value::Object>()) fail(origin, rule);
        for (const auto& [column, factor] : scale.object()) {
            const bool is_in_range = factor.is_number() && factor.number() >= 1e-9 && factor.number() <= 1e9;
            if (!is_in_range) fail(origin, rule);
            scales.emplace(column, factor.number());
        }
    }

    encoding = options["encoding"].is<std::int64_t>() ? options["encoding"].to_toml()
                                                      : given.text("encoding", R"(be a name such as "big5")");
    if (parse_integer(encoding)) encoding = "cp" + encoding;
    // After a slash, iconv takes flags that would drop characters in silence.
    if (!encoding.empty() && (encoding.find('/') != std::string::npos || !transcode("", encoding.c_str(), "UTF-8"))) {
        fail(origin, fmt::format(R"(unknown encoding "{}". Name a code page, such as "gbk", "big5", )"
                                 R"("cp949", "cp932" or "windows-1252".)",
                                 encoding));
    }
}

std::vector<std::string> table_option_names() {
    return {"file", "sheet", "columns", "ignore", "header_row", "first_row", "blank", "round", "scale", "encoding"};
}

} // namespace npcsim
