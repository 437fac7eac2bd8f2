#include "ops/explain.hpp"
#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/diff_report.hpp"
#include "options/shared_options.hpp"
#include "replay/explain/decision_reasons.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

std::string hate_text(const Value::List& hate) {
    constexpr std::size_t max_shown = 8;
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < std::min(hate.size(), max_shown); ++i)
        entries.push_back(fmt::format("{} for {}", hate[i]["hate"].integer(), hate[i]["id"].integer()));
    if (hate.size() > max_shown) entries.push_back(fmt::format("and {} more", hate.size() - max_shown));
    return fmt::format("hate: {}", fmt::join(entries, ", "));
}

std::string settings_text(const std::vector<Fact>& facts) {
    std::set<std::string_view> keys;
    for (const Fact& fact : facts) {
        if (fact.kind == Fact::Kind::setting) keys.insert(fact.name);
    }
    return fmt::format("{}", fmt::join(keys, ", "));
}

void print_tick(const ops::ExplainResult& result, const ExplainedTick& explained) {
    std::string label = tick_text(explained.tick, result.tick_ms);
    const auto say = [&](const std::string& line) {
        print_line(fmt::format("{:<24} {}", std::exchange(label, ""), line));
    };
    if (explained.lines.empty()) say("nothing happens to it");
    for (const std::string& line : explained.lines) say(line);
    for (const std::string& line : lines_of(explained.facts, {Fact::Kind::formula})) say("  " + line);
    if (!explained.hate.empty()) say(hate_text(explained.hate));
    if (explained.tick != result.in_full) return;
    for (const auto& [title, text] : {std::pair{"numbers: ", facts_text(explained.facts, Fact::Kind::number)},
                                      {"dice: ", facts_text(explained.facts, Fact::Kind::die)},
                                      {"settings read: ", settings_text(explained.facts)}}) {
        if (!text.empty()) say(title + text);
    }
}

class ExplainCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_path("recording", request_.recording, "F.npcr", "The recording");
        arguments.number("--id", id_, 0, number_of(ActorId::none) - 1, "The actor. Required.");
        declare_moment(arguments, request_.at, "--tick");
        arguments.flag("--json", json_, "Print as JSON");
    }

    ExitCode run() override {
        if (!id_)
            throw InputError("say whose story to tell, with --id. 'npcsim inspect F.npcr --tick 1' lists the actors.");
        request_.id = *id_;
        if (!json_) request_.stream = print_tick;
        const ops::ExplainResult result = ops::explain(request_, terminal_context());
        if (json_) print_json(ops::json_of(result));
        return ExitCode::fine;
    }

private:
    ops::ExplainRequest request_;
    std::optional<std::int64_t> id_;
    bool json_ = false;
};

} // namespace

CommandInfo explain_info() {
    return {"explain", "Tell an actor's story: each decision, with the rule and the numbers behind it",
            "npcsim explain a.npcr --id 100 --tick 400", std::make_unique<ExplainCommand>()};
}

} // namespace npcsim::cli
