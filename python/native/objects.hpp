#pragma once

// Converts between Python's objects and the simulator's values. All of it needs the GIL.

#include "settings/value.hpp"

#include <pybind11/pybind11.h>

#include <functional>

namespace npcsim::python {

namespace py = pybind11;

/// Work that runs without the GIL ends by returning one of these, which then makes the Python result with the GIL.
/// It holds no Python object itself, so any thread may destroy it.
using MakeResult = std::function<py::object()>;

/// A byte that is not UTF-8, as a file's name may have, becomes a surrogate, as in `os.fsdecode`.
py::str python_text(std::string_view text);
/// The objects that `json.loads` would give for the value's JSON.
py::object python_object(const Value& value);
/// Takes None, bool, bytes, and lists and dicts of those.
Value value_of_object(py::handle object);
/// A message as the command line prints it, with control characters escaped.
py::str python_message(std::string_view text);

/// Runs `work` while other Python threads run.
void without_gil(const std::function<void()>& work);

} // namespace npcsim::python
