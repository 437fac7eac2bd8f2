#include "ops/view.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "pages/page.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class ViewCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_path("recording", first_, "A.npcr", "The recording");
        arguments.path("other", second_, "B.npcr", "Another, to play beside it");
        arguments.required_page("-o,--output", request_.page.path, "The page to write");
        arguments.texts("--scene", request_.scenes, "NAME", "A scene to show (default: the busiest that fit in 20 MB)");
        arguments.text("--from", request_.from, "TIME", "Where to start, such as 90s");
        arguments.text("--to", request_.to, "TIME", "Where to end, such as 2m");
        engine_.declare(arguments);
        arguments.flag("--quiet", quiet_, "Print no summary, notes or warnings");
    }

    ExitCode run() override {
        request_.recordings = {first_};
        if (!second_.empty()) request_.recordings.push_back(second_);
        request_.page.render = viewer_page;
        const auto [excerpt, tick_ms, bytes] = ops::view(request_, engine_.context(quiet_));
        if (quiet_) return ExitCode::fine;
        print_line(fmt::format("Wrote {} ({:.1f} MB): {}, {} to {}. Open it in a browser.",
                               output_text(request_.page.path), static_cast<double>(bytes) / 1e6,
                               counted(std::ssize(excerpt.scenes), "scene"), tick_text(excerpt.first, tick_ms),
                               tick_text(excerpt.last, tick_ms)));
        return ExitCode::fine;
    }

private:
    ops::ViewRequest request_;
    Path first_;
    Path second_;
    EngineOptions engine_;
    bool quiet_ = false;
};

} // namespace

CommandInfo view_info() {
    return {"view", "Write a page that plays a recording, or two side by side",
            "npcsim view a.npcr b.npcr -o fight.html", std::make_unique<ViewCommand>()};
}

} // namespace npcsim::cli
