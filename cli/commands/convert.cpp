#include "ops/convert.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class ConvertCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_path("in", in_, "IN", "A .dict, .pos, .csv or .xlsx file");
        arguments.required_output("out", out_, "OUT", "The file to write; its extension says the format");
        layout_.declare(arguments);
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        ops::convert({in_, out_, layout_.dictionary(), layout_.interval_unit()}, terminal_context(quiet_));
        if (!quiet_) print_line(fmt::format("Wrote {}.", output_text(out_)));
        return ExitCode::fine;
    }

private:
    Path in_;
    Path out_;
    LayoutOptions layout_;
    bool quiet_ = false;
};

} // namespace

CommandInfo convert_info() {
    return {"convert", "Turn .dict and .pos files into CSV, and back", "npcsim convert npc.dict npcs.csv",
            std::make_unique<ConvertCommand>()};
}

} // namespace npcsim::cli
