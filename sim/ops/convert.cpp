#include "ops/convert.hpp"

#include "core/error.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/binary/struct_file.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "ops/support/outputs.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim::ops {
namespace {

/// Every kind of table counts as ".csv".
std::string extension_of(const Path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".tsv" || extension == ".xlsx" || extension == ".txt" ? ".csv" : extension;
}

std::string converted(const ConvertRequest& request, Diagnostics& diagnostics) {
    const auto& [in, out, dictionary, interval] = request;
    // A stream has no extension, but a binary file can only become a table.
    const bool is_unnamed_format = out.extension().empty() && Destination(out).is_stream;
    if (is_unnamed_format && extension_of(in) == ".csv")
        throw InputError(fmt::format("{} does not say whether to write a .dict or a .pos. Name a file.", out.string()));
    const std::string extensions = extension_of(in) + (is_unnamed_format ? ".csv" : extension_of(out));
    const Origin text = Origin::of(in.string());
    const Origin binary = Origin::of(in.string(), Source::Kind::binary);
    if (extensions == ".dict.csv") return dictionary_to_csv(read_dictionary(read_struct_file(in), dictionary, binary));
    if (extensions == ".pos.csv")
        return points_to_csv(read_points(read_struct_file(in), dictionary.record_size, binary), interval);
    if (extensions == ".csv.dict") return csv_to_dictionary_file(read_file(in), dictionary, text, diagnostics);
    if (extensions == ".csv.pos") return csv_to_points_file(read_file(in), interval, text, diagnostics);
    throw InputError(
        fmt::format("cannot convert {} to {}. One must end in .csv or .xlsx, and the other in .dict or .pos.",
                    in.string(), out.string()));
}

} // namespace

void convert(const ConvertRequest& request, const Context& context) {
    check_outputs({request.out}, {request.in});
    Diagnostics diagnostics;
    write_files({{request.out, table_bytes_for(request.out, converted(request, diagnostics))}}, context.cancel);
    context.warn(diagnostics);
}

} // namespace npcsim::ops
