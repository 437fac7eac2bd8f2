#include "simulation.hpp"

#include "conversions.hpp"
#include "formats/output/event_lines.hpp"
#include "frames.hpp"
#include "replay/recording/recorder.hpp"
#include "replay/state/state_table.hpp"

#include <fmt/format.h>

namespace npcsim::python {
namespace {

std::optional<api::ActorId> id_in(const Options& options, std::string_view name) {
    return options.number(name, 0, number_of(ActorId::none) - 1);
}

py::object actor_tuple(const api::Actor& actor) {
    return py::make_tuple(actor.id, python_text(actor.scene), python_text(actor.type), actor.is_player, actor.is_online,
                          actor.state, actor.cell.x, actor.cell.y, actor.hp, actor.max_hp,
                          python_object(actor.target ? Value(*actor.target) : Value()));
}

struct ToValue {
    Value operator()(std::monostate) const { return {}; }
    Value operator()(const std::vector<std::int64_t>& list) const { return Value::List(list.begin(), list.end()); }
    Value operator()(const auto& scalar) const { return scalar; }
};

} // namespace

MakeResult Simulation::load(const Options& options, const ops::Context& context) {
    const auto stepped = std::make_shared<SteppedWorld>(options.inputs());
    context.warn(stepped->diagnostics());
    return [stepped] { return py::cast(Simulation(stepped)); };
}

MakeResult Simulation::restore(const Options& options, const ops::Context&) {
    const auto stepped = std::make_shared<SteppedWorld>(options.text("saved"));
    return [stepped] { return py::cast(Simulation(stepped)); };
}

std::uint32_t Simulation::begin_step(const Options& options) {
    const Content& content = stepped_->content();
    const Ticks ticks{options.ticks("ticks", content).value_or(1)};
    // A loop that stepped by less than a tick would end at once, as if the run were over.
    if (ticks.n == 0) throw InputError(fmt::format("a step is at least one tick, which is {}ms", content.run.tick_ms));
    events_.clear();
    return std::min(stepped_->now() + ticks, content.last_tick()).n;
}

bool Simulation::advance_towards(std::uint32_t last) {
    without_gil([&] {
        stepped_->step(std::min(last - tick(), buffered_segment_length(stepped_->content()).n));
        for (const auto& [event, scene] : events_in_order(stepped_->world())) events_.emplace_back(*event, scene);
    });
    return stepped_->world().can_advance_to(Tick{last});
}

void Simulation::inject(const Options& options) {
    const std::string action = options.choice("action", {words_of<Action>.begin(), words_of<Action>.end()});
    api::Command command{.id = id_in(options, "id").value(),
                         .action = static_cast<api::Action>(from_word<Action>(action).value()),
                         .scene = options.text("scene"),
                         .target = id_in(options, "target"),
                         .skill = options.text("skill"),
                         .script = options.text("script")};
    if (options.has("to")) {
        const std::vector<std::int64_t> cell = options.numbers("to", 0, max_map_side - 1);
        if (cell.size() != 2) throw InputError("to must be a cell, such as (3, 5)");
        command.to = api::Cell{static_cast<int>(cell[0]), static_cast<int>(cell[1])};
    }
    stepped_->inject(command);
}

py::str Simulation::outcome() const {
    return python_text(stepped_->is_running() ? "running" : word(stepped_->world().outcome()));
}

std::string Simulation::hash() const {
    std::uint64_t value = 0;
    without_gil([&] { value = stepped_->world().hash(); });
    return format_hash(value);
}

const std::vector<Simulation::PlacedEvent>& Simulation::step_events() const {
    static_cast<void>(stepped_->world());
    return events_;
}

py::list Simulation::events() const {
    py::list events;
    for (const auto& [event, scene] : step_events()) {
        Value members;
        for (const api::EventField& field : api::public_event(event, stepped_->content(), *scene, "").fields)
            members.add(field.name, std::visit(ToValue(), field.value));
        events.append(python_object(members));
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
    return events;
}

py::dict Simulation::event_columns() const {
    EventColumns table;
    without_gil([&] {
        for (const auto& [event, scene] : step_events()) table.add(event, stepped_->content(), *scene);
    });
    return table.take();
}

py::list Simulation::actors() const {
    py::list actors;
    for (const api::Actor& one : stepped_->actors()) actors.append(actor_tuple(one));
    return actors;
}

py::object Simulation::actor(const Options& options) const {
    const std::optional<api::Actor> found = stepped_->actor(id_in(options, "id").value());
    return found ? actor_tuple(*found) : py::none();
}

py::object Simulation::inspect(const Options& options) const {
    const ActorId id = actor_id(id_in(options, "id").value());
    StateView view;
    without_gil([&] { view = StateTable::of(stepped_->world()).view("", id); });
    return python_object(view.actors.empty() ? Value() : view.actors.front());
}

py::bytes Simulation::save() const {
    std::string saved;
    without_gil([&] { saved = stepped_->save(); });
    return saved;
}

} // namespace npcsim::python
