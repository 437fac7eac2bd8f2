#include "commands/study_command.hpp"
#include "core/error.hpp"
#include "ops/shell_words.hpp"
#include "study/runner/axis.hpp"

namespace npcsim::cli {
namespace {

class Sweep : public StudyCommand {
public:
    Sweep() : StudyCommand(StudyKind::sweep) {}

    void declare(Arguments& arguments) override {
        arguments.texts("--vary", written_, "KEY=LO..HI:STEP",
                        "A key and its values; also KEY=a,b,c and 'KEY*=0.8..1.2:0.1'");
        arguments.flag("--one-at-a-time", one_at_a_time_, "Vary each key by itself, instead of running the whole grid");
        StudyCommand::declare(arguments);
    }

private:
    std::string add_variants(VariantLoader& loader) override {
        if (written_.empty()) throw InputError("say what to sweep, such as --vary npc.1.hp=100..500:100");
        std::vector<Axis> axes;
        std::string arguments = one_at_a_time_ ? " --one-at-a-time" : "";
        for (const std::string& text : written_) {
            axes.push_back(Axis::parse(text));
            arguments += " --vary " + shell_word(text);
        }
        const std::vector<Value> points = points_of(axes, one_at_a_time_);
        study.expect_variants(points.size());
        for (const Value& point : points) {
            Inputs inputs = input.inputs();
            for (const Axis& axis : axes) {
                if (!point[axis.key].is_null())
                    inputs.overrides.push_back({"--vary " + axis.key, axis.assignment(point[axis.key])});
            }
            loader.add_to(study, inputs, "", point);
        }
        return arguments;
    }

    std::vector<std::string> written_;
    bool one_at_a_time_ = false;
};

} // namespace

CommandInfo sweep_info() {
    return {"sweep", "Run a grid of settings, and rank what moves a metric most",
            "npcsim sweep boss.toml --vary npc.9000.hp=100000..250000:50000 --csv grid.csv", std::make_unique<Sweep>()};
}

} // namespace npcsim::cli
