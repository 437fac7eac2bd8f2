#include "frames.hpp"

#include "actor_fields.hpp"
#include "core/error.hpp"
#include "formats/output/event_lines.hpp"
#include "formats/output/event_table.hpp"
#include "stepped_world.hpp"

#include <fmt/format.h>

#include <set>

namespace npcsim::python {
namespace {

/// Sets one row's cells from each type that `each_member` gives.
struct EventRow {
    Columns& columns;
    std::size_t row;
    const Content& content;

    void operator()(std::string_view name, std::int64_t number) const { columns[name].set_number(row, number); }
    void operator()(std::string_view name, bool flag) const { columns[name].set(row, flag); }
    void operator()(std::string_view name, std::string_view text) const { columns[name].set_text(row, text); }
    void operator()(std::string_view name, Name value) const {
        Column& column = columns[name];
        if (value != Name::none) column.set_text(row, content.names.at(value));
    }
    void operator()(std::string_view name, ActorId id) const {
        Column& column = columns[name];
        if (id != ActorId::none) column.set_number(row, number_of(id));
    }
    void operator()(std::string_view name, const std::vector<std::int32_t>& numbers) const {
        columns[name].set(row, Value::List(numbers.begin(), numbers.end()));
    }
};

/// The ticks from `start` to `end`, both included. It is empty if the run ends before `start`.
struct Window {
    Window(const FinishedRun& run, const Options& options)
        : first{std::max(options.ticks("start", *run.history->present.content).value_or(1), 1U)},
          last{std::min(options.ticks("end", *run.history->present.content).value_or(never.n), run.last.n)} {}

    Tick first;
    Tick last;
};

/// Simulates a finished run again.
class Rerun {
public:
    Rerun(const FinishedRun& run, Tick last, const ops::Context& context)
        : playback_(*run.history, context.world_options()), last_(last), context_(context) {}

    /// Runs to the end of `tick`. If there is a `watch`, it sees the events of each segment.
    void advance_to(Tick tick, const std::function<void(const World&)>& watch = {}) {
        while (playback_.can_advance_to(tick)) {
            const Tick end = std::min(playback_.now() + buffered_segment_length(world().content()), tick);
            playback_.advance_towards(end, watch ? EventSink() : ignore_events);
            if (watch) watch(world());
            context_.progress(playback_.now().n, last_.n);
        }
    }
    [[nodiscard]] const World& world() const { return playback_.world(); }

private:
    Playback playback_;
    Tick last_;
    const ops::Context& context_;
};

/// Throws InputError for a name that is not among `known`.
void check_known(const char* what, const std::string& name, const std::vector<std::string>& known) {
    if (std::ranges::count(known, name) == 0)
        throw InputError(fmt::format("unknown {} '{}'. {}", what, name, suggestion(name, known)));
}

std::vector<EventKind> chosen_kinds(const Options& options) {
    std::vector<std::string> known;
    for (const std::string_view name : words_of<EventKind>) {
        if (!is_note(*from_word<EventKind>(name))) known.emplace_back(name);
    }
    std::vector<EventKind> kinds;
    for (const std::string& name : options.texts("kind")) {
        check_known("kind of event", name, known);
        kinds.push_back(*from_word<EventKind>(name));
    }
    return kinds;
}

/// The actors that the options `id` and `type` choose. An option that is not given leaves nobody out.
class ChosenActors {
public:
    ChosenActors(const Options& options, const Content& content) {
        if (options.has("id")) ids_.emplace();
        for (const std::int64_t number : options.numbers("id", 0, number_of(ActorId::none) - 1)) {
            if (!is_dynamic(actor_id(number)) && content.spawn_of(actor_id(number)) == nullptr)
                throw InputError(fmt::format("no spawn or player has the id {}", number));
            ids_->insert(actor_id(number));
        }
        if (!options.has("type")) return;
        std::vector<std::string> known{"area"};
        for (const Role* role : content.subjects) known.push_back(role->definition->key);
        types_.emplace();
        for (const std::string& type : options.texts("type")) {
            check_known("type", type, known);
            types_->insert(type);
        }
    }

    [[nodiscard]] bool has_id(ActorId id) const { return !ids_ || ids_->contains(id); }

    /// The chosen actors of a scene, by id.
    [[nodiscard]] std::vector<ActorHandle> in(const Scene& scene) const {
        std::vector<ActorHandle> actors;
        const auto add = [&](ActorHandle handle) {
            if (handle != no_actor && (!types_ || types_->contains(type_of(scene.actor(handle)))))
                actors.push_back(handle);
        };
        if (ids_) std::ranges::for_each(*ids_, [&](ActorId id) { add(scene.find(id)); });
        else std::ranges::for_each(scene.by_id(), add);
        return actors;
    }

private:
    std::optional<std::set<ActorId>> ids_;
    std::optional<std::set<std::string, std::less<>>> types_;
};

/// A table with a row for each chosen actor at each sampled tick.
class HistoryColumns {
public:
    HistoryColumns(const History& history, const Options& options)
        : chosen_(options, *history.present.content), fields_(history.schema(), options.texts("fields")) {
        for (const std::string& name : options.texts("fields")) field_columns_.push_back(&columns_[name]);
    }

    void add(const World& world) {
        for (std::size_t index = 0; index < world.scene_count(); ++index) {
            const Scene& scene = world.scene(index);
            for (const ActorHandle handle : chosen_.in(scene)) {
                const Actor& actor = scene.actor(handle);
                const std::size_t row = columns_.add_row("Narrow it with id, type, every, start or end.");
                tick_.set_number(row, world.now().n);
                time_.set_number(row, std::int64_t{world.now().n} * world.content().run.tick_ms);
                scene_.set_text(row, scene.plan.row);
                id_.set_number(row, number_of(actor.id));
                type_.set_text(row, type_of(actor));
                for (std::size_t field = 0; field < field_columns_.size(); ++field)
                    field_columns_[field]->set(row, fields_.read(field, scene, handle));
            }
        }
    }
    py::dict take() { return columns_.take(); }

private:
    ChosenActors chosen_;
    ActorFields fields_;
    Columns columns_;
    Column& tick_ = columns_["tick"];
    Column& time_ = columns_["time_ms"];
    Column& scene_ = columns_["scene"];
    Column& id_ = columns_["id"];
    Column& type_ = columns_["type"];
    std::vector<Column*> field_columns_;
};

} // namespace

EventColumns::EventColumns() {
    for (const char* name : {"tick", "time_ms", "scene", "event", "id"}) columns_[name];
}

void EventColumns::expect(EventKind kind) {
    for (const EventMember& member : description_of(kind).members) columns_[member.name];
}

void EventColumns::add(const Event& event, const Content& content, const ScenePlan& scene) {
    const EventRow set{columns_, columns_.add_row("Narrow it with a kind, id, start or end."), content};
    set("tick", std::int64_t{event.tick.n});
    set("time_ms", std::int64_t{event.tick.n} * content.run.tick_ms);
    set("scene", std::string_view(scene.row));
    set("event", word(event.kind));
    set("id", event.id);
    each_member(event, content, scene, set);
}

MakeResult events_of(const FinishedRun& run, const Options& options, const ops::Context& context) {
    const Window window(run, options);
    const ChosenActors chosen(options, *run.history->present.content);
    const std::vector<EventKind> kinds = chosen_kinds(options);
    const auto table = std::make_shared<EventColumns>();
    for (const EventKind kind : kinds) table->expect(kind);

    Rerun rerun(run, window.last, context);
    rerun.advance_to(std::min(Tick{window.first.n - 1}, window.last));
    rerun.advance_to(window.last, [&](const World& world) {
        for (const auto& [event, scene] : events_in_order(world)) {
            context.cancel.throw_if_cancelled();
            if (chosen.has_id(event->id) && (kinds.empty() || std::ranges::count(kinds, event->kind) > 0))
                table->add(*event, world.content(), *scene);
        }
    });
    return [table] { return table->take(); };
}

MakeResult history_of(const FinishedRun& run, const Options& options, const ops::Context& context) {
    const Window window(run, options);
    const Content& content = *run.history->present.content;
    const std::uint32_t every = options.ticks("every", content).value_or(1);
    if (every == 0)
        throw InputError(fmt::format("every must be at least one tick, which is {}ms", content.run.tick_ms));
    const auto table = std::make_shared<HistoryColumns>(*run.history, options);

    Rerun rerun(run, window.last, context);
    for (Tick tick = window.first; tick <= window.last;
         tick = std::min(tick + Ticks{every - tick.n % every}, window.last)) {
        rerun.advance_to(tick);
        table->add(rerun.world());
        if (tick == window.last) break;
    }
    return [table] { return table->take(); };
}

} // namespace npcsim::python
