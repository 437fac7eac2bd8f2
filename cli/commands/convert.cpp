#include "core/error.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/binary/struct_file.hpp"
#include "ops/outputs.hpp"
#include "options/shared_options.hpp"
#include "settings/numbers.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

std::string extension_of(const Path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".tsv" || extension == ".xlsx" || extension == ".txt" ? ".csv" : extension;
}

class Convert : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_text("in", in_, "IN", "A .dict, .pos, .csv or .xlsx file");
        arguments.required_text("out", out_, "OUT", "The file to write; its extension says the format");
        layout_.declare(arguments);
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        check_outputs({out_}, {in_});
        Diagnostics diagnostics;
        write_outputs({{out_, converted(diagnostics)}});
        if (!quiet_) {
            report_warnings(diagnostics);
            print_line(fmt::format("Wrote {}.", out_));
        }
        return ExitCode::fine;
    }

private:
    std::string converted(Diagnostics& diagnostics) const {
        const std::string way = extension_of(in_) + extension_of(out_);
        if (lower_case(Path(out_).extension().string()) == ".xlsx")
            throw InputError(fmt::format("{}: workbooks are only read. Write a .csv, which spreadsheets open.", out_));
        const Origin text = Origin::of(in_);
        const Origin binary = Origin::of(in_, Source::Kind::binary);
        if (way == ".dict.csv")
            return dictionary_to_csv(read_dictionary(read_struct_file(in_), layout_.dictionary(), binary));
        if (way == ".pos.csv")
            return points_to_csv(read_points(read_struct_file(in_), layout_.record_size, binary),
                                 layout_.interval_unit());
        if (way == ".csv.dict") return csv_to_dictionary_file(read_file(in_), layout_.dictionary(), text, diagnostics);
        if (way == ".csv.pos") return csv_to_points_file(read_file(in_), layout_.interval_unit(), text, diagnostics);
        throw InputError(
            fmt::format("cannot convert {} to {}. One must end in .csv, and the other in .dict or .pos.", in_, out_));
    }

    std::string in_;
    std::string out_;
    LayoutOptions layout_;
    bool quiet_ = false;
};

} // namespace

CommandInfo convert_info() {
    return {"convert", "Turn .dict and .pos files into CSV, and back", "npcsim convert npc.dict npcs.csv",
            std::make_unique<Convert>()};
}

} // namespace npcsim::cli
