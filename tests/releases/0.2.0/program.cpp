// Written against 0.2.0, and never changed. It uses every name of that release's API.

#include <npcsim/npcsim.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

namespace api = npcsim::api;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "not so: " << what << '\n';
    ++failures;
}

void load_and_command() {
    api::LoadOptions options;
    options.tunings = {"tuning.toml"};
    options.overrides = {"players.knight.hp=5000"};
    options.seed = 3;
    api::Simulation world = api::Simulation::load("scenario.toml", options);
    const std::vector<std::string> warnings = world.warnings();
    expect(world.tick() == 0 && world.tick_ms() == 50 && world.outcome() == api::Outcome::running, "it is new");
    expect(world.step() && world.actors().size() == 2, "two are born");

    const api::Actor ogre = world.actor(100).value();
    expect(ogre.id == 100 && ogre.scene == "hall" && ogre.type == "npc.1" && !ogre.is_player && ogre.is_online, "who");
    expect(ogre.hp == 2200 && ogre.max_hp == 2200 && !ogre.target && !ogre.state.empty(), "the ogre is tuned");

    api::Command teleport{1, api::Action::teleport, api::Cell{8, 3}, "hall", std::nullopt, "", ""};
    teleport.to->x = teleport.to->y + 5;
    world.inject(teleport);
    world.step(60);
    bool is_struck = false;
    for (const api::Event& event : world.events()) {
        if (event.kind != "attack" || event.id != api::ActorId{100}) continue;
        is_struck = event.tick > 1 && event.scene == "hall" && event.number("target") == 1 && event.flag("hit") &&
                    !event.text("damage") && event.json.front() == '{';
    }
    expect(is_struck, "the ogre strikes the knight");
    expect(api::Simulation::restore(world.save()).hash() == world.hash(), "a saved world is the same");

    api::Command kill;
    kill.id = 100;
    kill.action = api::Action::kill;
    expect(kill.scene.empty() && !kill.target && kill.skill.empty() && kill.script.empty(), "a command starts empty");
    world.inject(kill);
    world.step(1000);
    expect(world.outcome() == api::Outcome::win && !world.step(), "the ogre's death wins");
}

void restore_the_stored_world() {
    std::ostringstream bytes;
    bytes << std::ifstream("world.npcs", std::ios::binary).rdbuf();
    api::Simulation world = api::Simulation::restore(bytes.str());
    expect(world.tick() == 600 && world.actor(1)->scene == "hall", "it was saved half a minute in");
    world.step();
    expect(!world.actor(1)->is_online, "the logout that waited in it runs");
}

template <class... Names> void exist(Names...) {}

void name_all_members() {
    exist(&api::Context::threads, &api::Context::cancel, &api::Context::progress);
    exist(&api::Expectation::metric, &api::Expectation::value, &api::Expectation::met);
    exist(&api::MeterRow::who, &api::MeterRow::skill, &api::MeterRow::pet, &api::MeterRow::uses, &api::MeterRow::damage,
          &api::MeterRow::healing, &api::MeterRow::overhealing, &api::MeterRow::absorbs);
    exist(&api::RunRequest::scenario, &api::RunRequest::options, &api::RunRequest::from, &api::RunRequest::at_tick,
          &api::RunRequest::record, &api::RunRequest::record_hashes_only, &api::RunRequest::events,
          &api::RunRequest::csv, &api::RunRequest::meter);
    exist(&api::RunResult::ticks, &api::RunResult::hash, &api::RunResult::outcome, &api::RunResult::metrics,
          &api::RunResult::expectations, &api::RunResult::warnings, &api::RunResult::json, &api::RunResult::meter);
    exist(&api::StudyRequest::scenario, &api::StudyRequest::options, &api::StudyRequest::runs,
          &api::StudyRequest::metrics, &api::StudyRequest::precision, &api::StudyRequest::min_runs,
          &api::StudyRequest::results, &api::StudyRequest::resume, &api::StudyRequest::csv);
    exist(&api::StudyResult::runs, &api::StudyResult::warnings, &api::StudyResult::json);
    exist(&api::Estimate::mean, &api::Estimate::low, &api::Estimate::high, &api::Estimate::runs,
          &api::Estimate::missing);
    exist(&api::Distribution::sd, &api::Distribution::min, &api::Distribution::p5, &api::Distribution::p25,
          &api::Distribution::p50, &api::Distribution::p75, &api::Distribution::p95, &api::Distribution::max);
    exist(&api::BatchRequest::meter, &api::BatchRequest::losses);
    exist(&api::LossGroup::who, &api::LossGroup::killer, &api::LossGroup::skill, &api::LossGroup::runs,
          &api::LossGroup::time_ms, &api::LossGroup::boss_hp_percent, &api::LossGroup::seed, &api::LossGroup::text);
    exist(&api::BatchResult::metrics, &api::BatchResult::expectations, &api::BatchResult::meter,
          &api::BatchResult::losses);
    exist(&api::CompareRequest::tunings, &api::CompareRequest::tries, &api::CompareRequest::baseline,
          &api::CompareRequest::until_clear, &api::CompareRequest::meter);
    exist(&api::Difference::baseline, &api::Difference::mean, &api::Difference::delta, &api::Difference::low,
          &api::Difference::high, &api::Difference::change, &api::Difference::pairs, &api::Difference::verdict);
    exist(&api::ComparedTuning::name, &api::ComparedTuning::metrics, &api::ComparedTuning::meter);
    exist(&api::CompareResult::tunings);
    exist(&api::SweepRequest::vary, &api::SweepRequest::one_at_a_time, &api::SweepRequest::pivot);
    exist(&api::Outlier::who, &api::Outlier::level, &api::Outlier::ratio, &api::Outlier::text);
    exist(&api::SweepPoint::values, &api::SweepPoint::metrics);
    exist(&api::SweepResult::points, &api::SweepResult::outliers);
    exist(&api::WeightsRequest::vary);
    exist(&api::Weight::key, &api::Weight::delta, &api::Weight::low, &api::Weight::high, &api::Weight::worth,
          &api::Weight::worth_low, &api::Weight::worth_high, &api::Weight::missing);
    exist(&api::WeightsResult::weights);
    exist(&api::TuneRequest::scenario, &api::TuneRequest::options, &api::TuneRequest::vary, &api::TuneRequest::target,
          &api::TuneRequest::tolerance, &api::TuneRequest::max_runs, &api::TuneRequest::output,
          &api::TuneRequest::allow_missing, &api::TuneRequest::resume);
    exist(&api::TuneResult::outcome, &api::TuneResult::value, &api::TuneResult::assignment, &api::TuneResult::best,
          &api::TuneResult::answer, &api::TuneResult::warnings, &api::TuneResult::json);
    exist(&api::FitRequest::with);
    exist(&api::FitResult::rows, &api::FitResult::warnings, &api::FitResult::json);
    exist(&api::GateRequest::scenarios, &api::GateRequest::against, &api::GateRequest::options,
          &api::GateRequest::max_runs);
    exist(&api::GateResult::standing, &api::GateResult::markdown, &api::GateResult::warnings, &api::GateResult::json);
    exist(&api::FieldDifference::scene, &api::FieldDifference::id, &api::FieldDifference::field,
          &api::FieldDifference::a, &api::FieldDifference::b);
    exist(&api::SettingDifference::key, &api::SettingDifference::a, &api::SettingDifference::b);
    exist(&api::Divergence::tick, &api::Divergence::fields, &api::Divergence::settings);
    exist(&api::ReplayRequest::recordings, &api::ReplayRequest::current, &api::ReplayRequest::update,
          &api::ReplayRequest::junit);
    exist(&api::ReplayedRecording::path, &api::ReplayedRecording::passed, &api::ReplayedRecording::updated,
          &api::ReplayedRecording::ticks, &api::ReplayedRecording::hash, &api::ReplayedRecording::divergence,
          &api::ReplayedRecording::error, &api::ReplayedRecording::text);
    exist(&api::ReplayResult::passed, &api::ReplayResult::recordings, &api::ReplayResult::json);
    exist(&api::DiffRequest::a, &api::DiffRequest::b);
    exist(&api::DiffResult::divergence, &api::DiffResult::text, &api::DiffResult::warnings, &api::DiffResult::json);
    exist(&api::EventField::name, &api::EventField::value);
    exist(&api::Event::fields);
    exist(api::Verdict::same, api::Verdict::unclear, api::Verdict::lower, api::Verdict::higher);
    exist(api::TuneOutcome::confirmed, api::TuneOutcome::unconfirmed, api::TuneOutcome::out_of_range,
          api::TuneOutcome::jumps, api::TuneOutcome::censored, api::TuneOutcome::no_value);
    exist(api::Standing::met, api::Standing::inconclusive, api::Standing::missed);
}

template <class Request> Request request_for_scenario() {
    Request request;
    request.scenario = "scenario.toml";
    return request;
}

void record_and_compare(const std::filesystem::path& folder) {
    auto request = request_for_scenario<api::RunRequest>();
    request.record = folder / "a.npcr";
    request.meter = true;
    const api::RunResult plain = api::run(request);
    expect(plain.ticks <= 900 && plain.expectations.at(0).met && !plain.meter.empty(), "the run lasts up to 45 s");
    expect(plain.metrics.at("damage_ratio").value() > 0, "the scenario's own metric has a value");
    request.record = folder / "b.npcr";
    request.options.tunings = {"tuning.toml"};
    api::run(request);
    expect(api::diff({folder / "a.npcr", folder / "b.npcr"}).divergence.value().tick == 1, "the ogres differ at once");
    expect(api::replay({{folder}}).passed, "both recordings verify");
}

void run_studies() {
    auto batch = request_for_scenario<api::BatchRequest>();
    batch.runs = 3;
    expect(api::batch(batch).metrics.at("damage_dealt").runs == 3, "a batch has its runs");
    auto compare = request_for_scenario<api::CompareRequest>();
    compare.runs = 3;
    compare.tries = {"npc.2.exp=1"};
    expect(api::compare(compare).tunings.at(0).metrics.at("damage_dealt").delta == 0.0, "experience deals no damage");
    auto sweep = request_for_scenario<api::SweepRequest>();
    sweep.runs = 2;
    sweep.vary = {"npc.1.hp=1000..1200:100"};
    expect(api::sweep(sweep).points.size() == 3, "a sweep has its points");
    auto weights = request_for_scenario<api::WeightsRequest>();
    weights.runs = 3;
    weights.metrics = {"damage_taken"};
    weights.vary = {"npc.1.attack_max+=20"};
    expect(api::weights(weights).weights.at(0).delta.value() > 0, "a stronger ogre hurts more");
    exist(&api::tune, &api::fit, &api::gate);

    const api::Context context;
    context.cancel.cancel();
    try {
        api::batch(batch, context);
        expect(false, "a cancelled job throws");
    } catch (const api::Cancelled&) {
        expect(context.cancel.is_cancelled() && context.cancel.flag(), "the token says so");
    }
}

} // namespace

int main() {
    using api::Action;
    [[maybe_unused]] const auto actions = {Action::move, Action::teleport, Action::attack, Action::cast,
                                           Action::stop, Action::resume,   Action::logout, Action::login,
                                           Action::kill, Action::spawn,    Action::visit,  Action::script};
    [[maybe_unused]] const auto endings = {api::Outcome::lose, api::Outcome::timeout};
    const api::Version version = api::version();
    expect(!version.program.empty() && version.recording_format >= 1 && version.rules_revision >= 1, "versions");
    load_and_command();
    restore_the_stored_world();
    name_all_members();
    const auto folder = std::filesystem::temp_directory_path() / ("npcsim-" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    record_and_compare(folder);
    std::filesystem::remove_all(folder);
    run_studies();
    try {
        api::Simulation::load("absent.toml");
        expect(false, "an absent file throws");
    } catch (const api::Error& problem) {
        expect(std::string(problem.what()).find("absent.toml") != std::string::npos, "the error names the file");
    }
    return failures;
}
