#include "replay/explain/explain.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/diff_report.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

/// How much of what led up to a tick is told with it.
constexpr Millis lead_up{10'000};

std::string hate_text(const Value::List& hate) {
    constexpr std::size_t max_shown = 8;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(hate.size(), max_shown); ++i)
        parts.push_back(fmt::format("{} for {}", hate[i]["hate"].integer(), hate[i]["id"].integer()));
    if (hate.size() > max_shown) parts.push_back(fmt::format("and {} more", hate.size() - max_shown));
    return fmt::format("hate: {}", fmt::join(parts, ", "));
}

std::string settings_text(const std::vector<Fact>& facts) {
    std::set<std::string_view> keys;
    for (const Fact& fact : facts) {
        if (fact.kind == Fact::Kind::setting) keys.insert(fact.name);
    }
    return fmt::format("{}", fmt::join(keys, ", "));
}

void print_moment(const Moment& moment, bool in_full, std::int64_t tick_ms) {
    std::string label = tick_text(moment.tick, tick_ms);
    const auto say = [&](const std::string& line) {
        print_line(fmt::format("{:<24} {}", std::exchange(label, ""), line));
    };
    if (moment.lines.empty()) say("nothing happens to it");
    for (const std::string& line : moment.lines) say(line);
    if (!moment.hate.empty()) say(hate_text(moment.hate));
    if (!in_full) return;
    for (const auto& [title, text] : {std::pair{"numbers: ", facts_text(moment.facts, Fact::Kind::number)},
                                      {"dice: ", facts_text(moment.facts, Fact::Kind::die)},
                                      {"settings read: ", settings_text(moment.facts)}}) {
        if (!text.empty()) say(title + text);
    }
}

Value moment_tree(const Moment& moment) {
    return Value::Object{{"tick", moment.tick.n},
                         {"text", Value::List(moment.lines.begin(), moment.lines.end())},
                         {"events", moment.events},
                         {"hate", moment.hate},
                         {"numbers", facts_tree(moment.facts, Fact::Kind::number)},
                         {"dice", facts_tree(moment.facts, Fact::Kind::die)}};
}

class Explain : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_text("recording", path_, "F.npcr", "The recording");
        arguments.number("--id", id_, 0, number_of(ActorId::none) - 1, "The actor. Required.");
        moment_.declare(arguments, "--tick");
        arguments.flag("--json", json_, "Print as JSON");
    }

    ExitCode run() override {
        if (!id_)
            throw InputError("say whose story to tell, with --id. 'npcsim inspect F.npcr --tick 1' lists the actors.");
        Recording recording(path_);
        if (recording.is_cut()) report("warning", cut_notice(recording));
        const Tick last = moment_.in(recording);
        const Tick in_full = moment_.is_given() ? last : Tick{};
        const std::uint32_t lead_ticks = timer_ticks(lead_up, Millis{recording.tick_ms()}).n;
        const Tick first{in_full.n > lead_ticks ? last.n - lead_ticks : 1};

        Value::List moments;
        bool has_told = false;
        const Explanation told = explain(recording, actor_id(*id_), first, last, in_full, [&](const Moment& moment) {
            has_told = true;
            if (json_) moments.push_back(moment_tree(moment));
            else print_moment(moment, moment.tick == in_full, recording.tick_ms());
        });
        if (told.unexplained_from) {
            const std::string divergence =
                fmt::format("{}: this build does not reproduce it from tick {} on", path_, told.unexplained_from.n);
            if (recording.detail() == Detail::hash)
                throw InputError(divergence + ", and it holds only hashes. Record it with --detail state.");
            report("warning",
                   divergence + ", so from there the story has only the recorded events, without their numbers");
        }
        if (!has_told && told.role.empty())
            throw InputError(fmt::format("{}: there is no actor {} in ticks {} to {}", path_, *id_, first.n, last.n));
        if (json_) print_json(Value::Object{{"id", *id_}, {"role", told.role}, {"moments", moments}});
        return ExitCode::fine;
    }

private:
    std::string path_;
    std::optional<std::int64_t> id_;
    MomentOptions moment_;
    bool json_ = false;
};

} // namespace

CommandInfo explain_info() {
    return {"explain", "Tell an actor's story: each decision, with the rule and the numbers behind it",
            "npcsim explain a.npcr --id 100 --tick 400", std::make_unique<Explain>()};
}

} // namespace npcsim::cli
