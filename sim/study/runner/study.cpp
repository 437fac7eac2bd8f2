#include "study/runner/study.hpp"

#include "core/error.hpp"
#include "engine/version.hpp"
#include "formats/io/json.hpp"
#include "metrics/boss.hpp"
#include "replay/recording/recorder.hpp"
#include "study/results_file.hpp"
#include "study/stats/losses.hpp"
#include "study/stats/meter_rows.hpp"
#include "study/stats/weights.hpp"

#include <fmt/format.h>

#include <mutex>

namespace npcsim {
namespace {

/// Each thread keeps a world and sums of its own for the first few variants, which is fastest. For the others it makes
/// a world for each run and adds to the study's own sums, so that memory does not grow with threads times variants.
constexpr std::size_t max_variants_per_thread = 16;

/// The sums that all threads add to, with a lock for each variant.
struct SharedSums {
    std::vector<Variant>& variants;
    std::vector<std::mutex> locks;
};

/// Runs seeds on one thread.
class Worker {
public:
    Worker(const std::vector<Study::Setup>& setups, const Results& plan, SharedSums& shared,
           const WorldOptions& options)
        : setups_(setups), plan_(plan), shared_(shared), options_(options),
          run_states_(std::min(setups.size(), max_variants_per_thread)), readings_(setups.size()),
          meters_(plan.questions.meter ? setups.size() : 0) {
        for (std::size_t i = 0; i < run_states_.size(); ++i) own_sums_.push_back(shared.variants[i].emptied());
    }

    /// A seed is added to the sums only once every variant has run it.
    void run(std::int64_t seed) {
        for (std::size_t variant = 0; variant < setups_.size(); ++variant) run_variant(variant, seed_of(variant, seed));
        for (std::size_t variant = 0; variant < own_sums_.size(); ++variant)
            add_readings(variant, seed, own_sums_[variant]);
        for (std::size_t variant = own_sums_.size(); variant < setups_.size(); ++variant) {
            const std::scoped_lock lock(shared_.locks[variant]);
            add_readings(variant, seed, shared_.variants[variant]);
        }
    }

    /// Adds this thread's own sums to the shared ones. All threads must have stopped.
    void hand_over() const {
        for (std::size_t i = 0; i < own_sums_.size(); ++i) shared_.variants[i].merge(own_sums_[i]);
    }

private:
    struct RunState {
        World world;
        Tally tally;

        RunState(const Content& content, const WorldOptions& options) : world(content, 0, options), tally(content) {}
    };

    [[nodiscard]] std::int64_t seed_of(std::size_t variant, std::int64_t seed) const {
        return static_cast<std::int64_t>(
            (static_cast<std::uint64_t>(seed) + static_cast<std::uint64_t>(shared_.variants[variant].seed_shift))
                << 1 >>
            1);
    }

    void add_readings(std::size_t variant, std::int64_t seed, Variant& sums) const {
        const std::int64_t own_seed = seed_of(variant, seed);
        for (std::size_t i = 0; i < sums.samples.size(); ++i) {
            const Reading value = readings_[variant][i];
            if (value == no_reading) continue;
            sums.samples[i].add(value, own_seed);
            const std::optional<std::size_t> in_baseline =
                sums.differences.empty() ? std::nullopt : setups_[variant].baseline_indices[i];
            if (in_baseline && readings_[0][*in_baseline] != no_reading)
                sums.differences[i].add(value - readings_[0][*in_baseline]);
        }
        if (plan_.questions.weights && variant > 1) add_gap_to_first_change(variant, sums);
        if (plan_.questions.meter) add_meter(sums.details, meters_[variant], variant > 0 ? meters_.data() : nullptr);
        if (plan_.questions.losses) add_story(sums.details, story_, own_seed);
    }

    void add_gap_to_first_change(std::size_t variant, Variant& sums) const {
        const std::string& metric = plan_.chosen_metrics.front();
        const auto reading_in = [&](std::size_t index) {
            const std::optional<std::size_t> i = shared_.variants[index].find(metric);
            return i ? readings_[index][*i] : no_reading;
        };
        if (reading_in(0) != no_reading && reading_in(1) != no_reading && reading_in(variant) != no_reading)
            sums.details.sums[gap_to_first_change(metric)].add(reading_in(variant) - reading_in(1));
    }

    void run_for_metrics(World& world, Tally& tally) const {
        const Content& content = world.content();
        const EventSink sink = [&](std::span<const Event> events) { tally.add(events); };
        do {
            options_.cancel.throw_if_cancelled();
            world.advance_to(std::min(world.now() + streamed_segment_length(content), content.last_tick()), sink);
            tally.add(world);
        } while (world.can_advance_to(content.last_tick()));
    }

    /// A meter needs the events in order, so they stay in the world until the end of a segment.
    void run_with_meter(std::size_t variant, World& world, Tally& tally) {
        const Content& content = world.content();
        Meter meter(content);
        std::optional<StoryWriter> writer;
        if (plan_.questions.losses) writer.emplace(content, meter);
        const std::function add = [&](const Event& event) {
            meter.add(event);
            if (writer) writer->add(event);
        };
        const Ticks segment = buffered_segment_length(content);
        do {
            options_.cancel.throw_if_cancelled();
            world.advance_to(
                std::min({world.now() + segment, content.last_tick(), writer ? writer->next_stop(world) : never}));
            tally.add(world);
            each_event_in_order(world, add);
            if (writer) writer->end_segment(world);
        } while (world.can_advance_to(content.last_tick()));
        if (plan_.questions.meter) meters_[variant] = meter.read(world);
        if (writer) story_ = writer->finish(world);
    }

    void run_variant(std::size_t variant, std::int64_t seed) {
        const Content& content = *setups_[variant].content;
        std::unique_ptr<RunState> for_this_run;
        std::unique_ptr<RunState>& state = variant < run_states_.size() ? run_states_[variant] : for_this_run;
        if (state == nullptr) state = std::make_unique<RunState>(content, options_);
        auto& [world, tally] = *state;
        world.restart(static_cast<std::uint64_t>(seed));
        tally.restart();
        try {
            if (plan_.questions.meter || plan_.questions.losses) run_with_meter(variant, world, tally);
            else run_for_metrics(world, tally);
        } catch (const InputError& problem) {
            throw InputError(fmt::format("{}\nTo see it again: {} --seed {}", problem.what(),
                                         shared_.variants[variant].command, seed));
        }
        setups_[variant].metrics->read(tally, readings_[variant]);
    }

    const std::vector<Study::Setup>& setups_;
    const Results& plan_;
    SharedSums& shared_;
    const WorldOptions& options_;
    std::vector<Variant> own_sums_;
    std::vector<std::unique_ptr<RunState>> run_states_;
    std::vector<std::vector<Reading>> readings_;
    std::vector<Figures> meters_; // by variant
    RunStory story_;              // only a batch, which has one variant, is asked why it loses
};

/// Variants share the maps that come from files, but each variant has its own copy of an open field.
std::int64_t field_cells_of(const Content& content) {
    std::int64_t field_cells = 0;
    for (const ScenePlan& scene : content.scenes) {
        if (scene.map.path.empty()) field_cells += std::int64_t{scene.grid->width()} * scene.grid->height();
    }
    return field_cells;
}

void check_study_size(std::size_t variants, const Content& content, std::size_t metrics) {
    const auto check = [&](auto each, auto limit, const char* what) {
        if (Wide{each} * variants <= limit) return;
        throw InputError(fmt::format("the study is too large: {} variants of a world with {} {} pass the limit of {} "
                                     "in all. Vary fewer values at a time.",
                                     variants, each, what, limit));
    };
    check(content.spawns.size() + metrics, max_study_entries, "spawns and metrics");
    check(field_cells_of(content), max_world_cells, "cells of open field");
}

/// The seed is left out, but for how far it is from the first variant's.
std::string settings_text(const Scenario& scenario, std::int64_t seed_shift) {
    Value settings = scenario.settings.to_tree();
    settings.set("seed", seed_shift);
    return to_json(settings);
}

/// How a process's share of the runs ended. This is the first character of its message to the other processes.
enum class Ending : char { finished = 'F', interrupted = 'I', failed = 'E' };

} // namespace

void Study::add_variant(const Scenario& scenario, std::string name, std::string command, Value point) {
    const Content& content = *scenario.content;
    Setup& setup = setups_.emplace_back(Setup{scenario.content, Metrics(content), {}});
    const bool is_first = results.variants.empty();
    if (is_first) {
        first_seed_ = content.run.seed;
        results.title = content.run.name;
        results.expectations = scenario.expectations;
        if (const Role* boss = boss_of(content)) results.boss = boss->definition->key;
    }
    MetricList metrics =
        (is_first ? MetricList() : results.variants.back().metrics).shared_with(setup.metrics->infos());
    setup.metrics->release_infos();
    Variant& variant = results.variants.emplace_back(Variant{
        std::move(name), std::move(command), content.run.seed - first_seed_, std::move(point), std::move(metrics)});
    check_study_size(std::max(expected_variants_, results.variants.size()), content, variant.metrics.size());
    variant.samples.resize(variant.metrics.size());
    if (results.kind == StudyKind::compare && !is_first) {
        variant.differences.resize(variant.metrics.size());
        for (std::size_t i = 0; i < variant.metrics.size(); ++i)
            setup.baseline_indices.push_back(results.variants[0].find(variant.metrics[i].name));
    }
    const std::string settings = settings_text(scenario, variant.seed_shift);
    results.fingerprint =
        format_hash(hash_text(fmt::format("{} {} {}", results.fingerprint, rules_revision, settings)));
    setup.settings_hash = hash_text(settings);
    setup.bytes = settings.size() + static_cast<std::size_t>(field_cells_of(content));
}

void Study::allow_reloading(std::function<Scenario()> reload) {
    constexpr std::size_t bytes_held_anyway = 8 << 20;
    Setup& setup = setups_.back();
    if (held_bytes_ + setup.bytes <= bytes_held_anyway ||
        setup.bytes <= results.variants.back().samples.size() * sizeof(Sample)) {
        held_bytes_ += setup.bytes;
        return;
    }
    setup = {
        .content = nullptr, .metrics = std::nullopt, .reload = std::move(reload), .settings_hash = setup.settings_hash};
    reloads_ = true;
}

std::shared_ptr<const Content> Study::content_of(std::size_t variant) const {
    const Setup& setup = setups_[variant];
    if (!setup.reload) return setup.content;
    const Scenario scenario = setup.reload();
    if (hash_text(settings_text(scenario, results.variants[variant].seed_shift)) != setup.settings_hash)
        throw InputError("the scenario's files changed while the sweep ran. Run it again.");
    return scenario.content;
}

SeedSet Study::seeds(std::int64_t skipped, std::int64_t count) const {
    if (first_seed_ > std::numeric_limits<std::int64_t>::max() - skipped - count)
        throw InputError("the seeds would pass 2^63. Lower --seed.");
    return {first_seed_ + skipped, count};
}

// A seed counts only once every variant has run it. With few scenarios in memory at a time, that is after a whole pass
// through the variants. Each pass has as many seeds as all before it, so that there are few passes.
void Study::run_here(const SeedSet& seeds, const WorkerPool& pool, Results& into) const {
    if (!reloads_) return run_loaded(seeds, pool, into);
    constexpr std::int64_t first_pass = 128;
    const std::int64_t done_before = results.done.size();
    for (std::int64_t from = 0; from < seeds.size(); from = std::max(first_pass, 2 * from)) {
        const SeedSet pass = seeds.slice(from, std::max(first_pass, 2 * from));
        std::vector<Variant> sums = run_reloading(pass, pool, [&](std::size_t variants_done) {
            if (pool.progress)
                pool.progress(done_before + from +
                                  pass.size() * static_cast<std::int64_t>(variants_done) / std::ssize(setups_),
                              done_before + seeds.size());
        });
        for (std::size_t i = 0; i < sums.size(); ++i) into.variants[i].merge(std::exchange(sums[i], {}));
        into.done.add(pass);
        if (pool.has_finished_a_run != nullptr) *pool.has_finished_a_run = true;
    }
}

std::vector<Variant> Study::run_reloading(const SeedSet& seeds, const WorkerPool& pool,
                                          const std::function<void(std::size_t)>& progress) const {
    std::vector<Variant> sums;
    while (sums.size() < setups_.size()) {
        progress(sums.size());
        Study part(results.kind);
        for (std::size_t i = sums.size(); i < std::min(sums.size() + max_variants_per_thread, setups_.size()); ++i) {
            const std::shared_ptr<const Content> content = content_of(i);
            part.setups_.push_back({content, Metrics(*content)});
            part.results.variants.push_back(results.variants[i].emptied());
        }
        part.run_loaded(
            seeds,
            {.for_each = pool.for_each, .threads = pool.threads, .schedule = pool.schedule, .cancel = pool.cancel},
            part.results);
        std::ranges::move(part.results.variants, std::back_inserter(sums));
    }
    return sums;
}

void Study::run_loaded(const SeedSet& seeds, const WorkerPool& pool, Results& into) const {
    struct ThreadWork {
        std::optional<Worker> worker;
        std::int64_t place = 0; // in `seeds`, of the run that `problem` cut short
        std::exception_ptr problem;
    };
    const std::int64_t count = seeds.size();
    const std::int64_t done_before = results.done.size();
    const std::int64_t processes = pool.cluster != nullptr ? pool.cluster->size() : 1;
    SharedSums shared{into.variants, std::vector<std::mutex>(into.variants.size())};
    const WorldOptions options{.schedule = pool.schedule, .cancel = pool.cancel};
    std::vector<ThreadWork> per_thread(std::min(pool.threads, static_cast<std::size_t>(count)));
    std::atomic<std::int64_t> next = 0;
    std::atomic<bool> has_failed = false;
    for_each_index(pool.for_each, per_thread.size(), [&](std::size_t index) {
        ThreadWork& work = per_thread[index];
        bool has_run = false;
        try {
            work.worker.emplace(setups_, results, shared, options);
            while (!has_failed && (work.place = next++) < count) {
                if (index == 0 && pool.progress)
                    pool.progress(done_before + work.place * processes, done_before + count * processes);
                work.worker->run(seeds[work.place]);
                if (!std::exchange(has_run, true) && pool.has_finished_a_run != nullptr)
                    *pool.has_finished_a_run = true;
            }
        } catch (...) {
            work.problem = std::current_exception();
            has_failed = true;
        }
    });
    SeedSet done = seeds.slice(0, next);
    const ThreadWork* first_failed = nullptr;
    for (const ThreadWork& work : per_thread) {
        if (work.worker) work.worker->hand_over();
        if (!work.problem) continue;
        done = done.without(seeds.slice(work.place, work.place + 1));
        if (first_failed == nullptr || work.place < first_failed->place) first_failed = &work;
    }
    into.done.add(done);
    if (first_failed != nullptr) std::rethrow_exception(first_failed->problem);
}

void Study::run(const SeedSet& seeds, const WorkerPool& pool) {
    const SeedSet wanted = seeds.without(results.done);
    Cluster* cluster = pool.cluster;
    if (cluster == nullptr || cluster->size() == 1) return run_here(wanted, pool, results);

    // Every process receives every other's runs and errors, so all of them take the same next step.
    Results own = results.emptied();
    std::string message;
    try {
        run_here(wanted.share(cluster->rank(), cluster->size()), pool, own);
        message = static_cast<char>(Ending::finished) + results_to_text(own);
    } catch (const Cancelled&) {
        message = static_cast<char>(Ending::interrupted) + results_to_text(own);
    } catch (const InputError& problem) {
        message = static_cast<char>(Ending::failed) + std::string(problem.what());
    }
    bool any_was_cancelled = false;
    for (const std::string& reply : cluster->exchange(message)) {
        if (Ending{reply[0]} == Ending::failed) throw InputError(reply.substr(1));
        const Results theirs = results_from_text(reply.substr(1), "another rank");
        check_same_study(results, "this rank", theirs, "another rank");
        results.merge(theirs);
        if (Ending{reply[0]} == Ending::interrupted) any_was_cancelled = true;
    }
    if (any_was_cancelled) throw Cancelled("stopped before the end");
}

} // namespace npcsim
