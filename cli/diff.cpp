#include "replay/diff.hpp"

#include "arguments.hpp"
#include "core/error.hpp"
#include "field_report.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::cli {
namespace {

Value diff_tree(const RunDiff& result, const Recording& a, const Recording& b) {
    Value::List settings;
    for (const SettingDifference& one : result.settings) {
        settings.emplace_back(
            Value::Object{{"key", one.key}, {"a", one.a}, {"b", one.b}, {"read", result.was_read(one.key)}});
    }
    Value tree = Value::Object{{"same", result.same()},
                               {"tick", result.same() ? Value() : Value(result.tick.n)},
                               {"differences", fields_tree(result.fields)},
                               {"settings", settings},
                               {"ticks", Value::Object{{"a", a.last_tick().n}, {"b", b.last_tick().n}}}};
    if (!result.limitation.empty()) tree.add("limitation", result.limitation);
    return tree;
}

void print_settings(const RunDiff& result) {
    constexpr std::size_t most_shown = 20;
    if (result.settings.empty()) {
        if (!result.same()) print_line("The settings are the same, so the two were made by different builds.");
        return;
    }
    std::vector<SettingDifference> settings = result.settings;
    std::stable_partition(settings.begin(), settings.end(),
                          [&](const SettingDifference& one) { return result.was_read(one.key); });
    TextTable table({"Setting", "A", "B", ""});
    for (std::size_t i = 0; i < std::min(settings.size(), most_shown); ++i) {
        table.add({settings[i].key, cell_text(settings[i].a), cell_text(settings[i].b),
                   result.was_read(settings[i].key) ? "read in that tick" : ""});
    }
    print_line(result.same() ? "These settings differ, but never changed the state:" : "Settings that differ:");
    table.print("  ");
    if (settings.size() > most_shown)
        print_line(fmt::format("  and {} more; --json has them all", settings.size() - most_shown));
}

void print_events(const RunDiff& result) {
    const auto has_events = [](const Testimony& side) { return !side.events.empty(); };
    if (std::none_of(result.testimonies.begin(), result.testimonies.end(), has_events)) return;
    print_line(fmt::format("Events of actor {} in that tick:", number_of(result.fields.front().id)));
    for (const Testimony& side : result.testimonies) {
        const char* label = &side == result.testimonies.data() ? "A" : "B";
        if (side.events.empty()) print_line(fmt::format("  {}: none", label));
        for (const Value& event : side.events) print_line(fmt::format("  {}: {}", label, event.to_toml()));
    }
    print_line();
}

void print_diff(const RunDiff& result, const Recording& a, const Recording& b) {
    if (result.same()) {
        print_line(fmt::format("same: the hashes agree on all {}", counted(a.last_tick().n, "tick")));
    } else if (result.only_length_differs) {
        print_line(fmt::format("The runs differ only in length: A has {} and B has {}.",
                               counted(a.last_tick().n, "tick"), grouped(b.last_tick().n)));
    } else {
        print_line(fmt::format("The runs part at {}. A is {}, and B is {}.", tick_text(result.tick, a.settings()),
                               a.path().string(), b.path().string()));
        if (result.limitation.empty()) print_fields(result.fields, "A", "B");
        else print_line("  " + result.limitation);
        print_line();
        print_events(result);
    }
    print_settings(result);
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
            if (!side->is_cut() || !(result.same() || result.only_length_differs)) continue;
            throw InputError(fmt::format("{}: the recording is cut after tick {}. The two agree as far as both go; "
                                         "record it again to compare the rest.",
                                         side->path().string(), side->last_tick().n));
        }
        if (json_) print_json(diff_tree(result, a, b));
        else if (!quiet_) print_diff(result, a, b);
        return result.same() ? ExitCode::fine : ExitCode::differs;
    }

private:
    std::string a_;
    std::string b_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

Listing diff_listing() {
    return {"diff", "Find the first tick, actor and field at which two recordings differ", "npcsim diff a.npcr b.npcr",
            std::make_unique<Diff>()};
}

} // namespace npcsim::cli
