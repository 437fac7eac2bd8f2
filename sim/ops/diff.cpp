#include "ops/diff.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/diff_report.hpp"

#include <fmt/format.h>

namespace npcsim::ops {
namespace {

std::string diff_headline(const RunDiff& result, const Recording& a, const Recording& b) {
    if (result.same()) return fmt::format("same: the hashes agree on all {}", counted(a.last_tick().n, "tick"));
    if (result.only_length_differs)
        return fmt::format("The runs differ only in length: A has {} and B has {}.", counted(a.last_tick().n, "tick"),
                           grouped(b.last_tick().n));
    return fmt::format("The runs part at {}. A is {}, and B is {}.", tick_text(result.tick, a.tick_ms()),
                       a.path().string(), b.path().string());
}

} // namespace

DiffResult diff(const DiffRequest& request, const Context& context) {
    Recording a(request.a, context.cancel);
    Recording b(request.b, context.cancel);
    DiffResult result{diff_recordings(a, b), a.last_tick(), b.last_tick(), {}};
    for (const Recording* side : {&a, &b}) {
        if (!side->is_cut()) continue;
        if (result.diff.same() || result.diff.only_length_differs)
            throw InputError(cut_notice(*side) +
                             ". The two agree as far as both go; record it again to compare the rest.");
        context.warn(cut_notice(*side));
    }
    result.text = diff_headline(result.diff, a, b) + '\n' + diff_text(result.diff, {"A", "B"}, a.tick_ms());
    if (!result.diff.same() && a.rules_revision() != b.rules_revision())
        result.text += fmt::format("\nA was recorded under rules revision {}, and B under revision {}.\n",
                                   a.rules_revision(), b.rules_revision());
    return result;
}

Value json_of(const DiffResult& result) {
    Value tree;
    add_diff_members(tree, result.diff);
    return tree.add("ticks", Value::Object{{"a", result.ticks_a.n}, {"b", result.ticks_b.n}});
}

} // namespace npcsim::ops
