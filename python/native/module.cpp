// Defines `npcsim._core`. npcsim/_core.pyi describes it, and only the package's own Python code uses it.

#include "core/error.hpp"
#include "frames.hpp"
#include "jobs.hpp"
#include "replay/paranoid_check.hpp"
#include "simulation.hpp"

namespace npcsim::python {
namespace {

void set_python_error(const char* class_name, const std::exception& problem) {
    PyErr_SetObject(py::module_::import("npcsim._errors").attr(class_name).ptr(), python_message(problem.what()).ptr());
}

/// pybind11 turns what is left into MemoryError, or for a fault in npcsim itself, into RuntimeError.
void translate_exception(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& problem) {
        set_python_error("Error", problem);
    } catch (const std::filesystem::filesystem_error& problem) {
        set_python_error("Error", problem);
    } catch (const ParanoidFailure& problem) {
        set_python_error("Error", problem);
    } catch (const Cancelled& stop) {
        set_python_error("Cancelled", stop);
    }
}

std::unique_ptr<BackgroundJob> start(const py::dict& options, BackgroundJob::Work work) {
    return std::make_unique<BackgroundJob>(Options(value_of_object(options)), std::move(work));
}

/// Wraps a method of `Simulation` that takes options.
auto with_options(auto method) {
    return [method](Simulation& self, const py::dict& options) {
        return (self.*method)(Options(value_of_object(options)));
    };
}

void define_jobs(py::module_& module) {
    py::class_<BackgroundJob>(module, "Job")
        .def("wait", &BackgroundJob::wait)
        .def("cancel", &BackgroundJob::cancel)
        .def("progress", &BackgroundJob::progress)
        .def("take_messages", &BackgroundJob::take_messages)
        .def("result", &BackgroundJob::result);
    py::class_<FinishedRun>(module, "FinishedRun")
        .def("start_events", [](const FinishedRun& run,
                                const py::dict& options) { return start(options, std::bind_front(events_of, run)); })
        .def("start_history", [](const FinishedRun& run, const py::dict& options) {
            return start(options, std::bind_front(history_of, run));
        });
    module.def("start_command",
               [](const std::string& name, const py::dict& options) { return start(options, work_of_command(name)); });
}

void define_simulation(py::module_& module) {
    module.def("start_load", [](const py::dict& options) { return start(options, Simulation::load); });
    module.def("start_restore", [](const py::dict& options) { return start(options, Simulation::restore); });
    py::class_<Simulation>(module, "Simulation")
        .def("begin_step", with_options(&Simulation::begin_step))
        .def("advance_towards", &Simulation::advance_towards)
        .def("inject", with_options(&Simulation::inject))
        .def("tick", &Simulation::tick)
        .def("tick_ms", &Simulation::tick_ms)
        .def("outcome", &Simulation::outcome)
        .def("hash", &Simulation::hash)
        .def("events", &Simulation::events)
        .def("event_columns", &Simulation::event_columns)
        .def("actors", &Simulation::actors)
        .def("actor", with_options(&Simulation::actor))
        .def("inspect", with_options(&Simulation::inspect))
        .def("save", &Simulation::save);
}

} // namespace
} // namespace npcsim::python

PYBIND11_MODULE(_core, module) {
    const npcsim::api::Version version = npcsim::api::version();
    module.attr("version") = version.program;
    module.attr("recording_format") = version.recording_format;
    module.attr("rules_revision") = version.rules_revision;
    pybind11::register_local_exception_translator(npcsim::python::translate_exception);
    npcsim::python::define_jobs(module);
    npcsim::python::define_simulation(module);
}
