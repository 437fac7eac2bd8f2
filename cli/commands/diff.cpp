#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "options/arguments.hpp"
#include "text/diff_report.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

std::string headline(const RunDiff& result, const Recording& a, const Recording& b) {
    if (result.same()) return fmt::format("same: the hashes agree on all {}", counted(a.last_tick().n, "tick"));
    if (result.only_length_differs)
        return fmt::format("The runs differ only in length: A has {} and B has {}.", counted(a.last_tick().n, "tick"),
                           grouped(b.last_tick().n));
    return fmt::format("The runs part at {}. A is {}, and B is {}.", tick_text(result.tick, a.tick_ms()),
                       a.path().string(), b.path().string());
}

class Diff : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_text("a", a_, "A.npcr", "One recording");
        arguments.required_text("b", b_, "B.npcr", "The other");
        arguments.flag("--json", json_, "Print the differences as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing: the exit code tells");
    }

    ExitCode run() override {
        Recording a(a_);
        Recording b(b_);
        const RunDiff result = diff(a, b);
        for (const Recording* side : {&a, &b}) {
            if (!side->is_cut()) continue;
            const std::string cut = cut_notice(*side);
            if (result.same() || result.only_length_differs)
                throw InputError(cut + ". The two agree as far as both go; record it again to compare the rest.");
            report("warning", cut);
        }
        if (json_) {
            Value tree;
            add_diff_members(tree, result);
            print_json(tree.add("ticks", Value::Object{{"a", a.last_tick().n}, {"b", b.last_tick().n}}));
        } else if (!quiet_) {
            print_text(headline(result, a, b) + '\n' + diff_text(result, {"A", "B"}, a.tick_ms()));
        }
        return result.same() ? ExitCode::fine : ExitCode::differs;
    }

private:
    std::string a_;
    std::string b_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo diff_info() {
    return {"diff", "Find the first tick, actor and field at which two recordings differ, and why",
            "npcsim diff a.npcr b.npcr", std::make_unique<Diff>()};
}

} // namespace npcsim::cli
