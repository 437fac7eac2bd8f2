#include "objects.hpp"

#include "formats/output/printable.hpp"

#include <cmath>

namespace npcsim::python {

py::str python_text(std::string_view text) {
    PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
    if (decoded == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::str>(decoded);
}

py::object python_object(const Value& value) {
    if (value.is<bool>()) return py::bool_(value.flag());
    if (value.is<std::int64_t>()) return py::int_(value.integer());
    if (value.is<double>() && std::isfinite(value.number())) return py::float_(value.number());
    if (value.is<std::string>()) return python_text(value.text());
    if (value.is<Value::List>()) {
        py::list list;
        for (const Value& element : value.list()) list.append(python_object(element));
        return list;
    }
    if (!value.is<Value::Object>()) return py::none();
    py::dict dict;
    for (const auto& [name, member] : value.object()) {
        // A large sweep repeats a few names millions of times.
        PyObject* key = python_text(name).release().ptr();
        PyUnicode_InternInPlace(&key);
        dict[py::reinterpret_steal<py::object>(key)] = python_object(member);
    }
    return dict;
}

Value value_of_object(py::handle object) {
    if (object.is_none()) return {};
    if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
    if (py::isinstance<py::list>(object)) {
        Value::List list;
        for (const py::handle element : object) list.push_back(value_of_object(element));
        return list;
    }
    if (!py::isinstance<py::dict>(object)) return object.cast<std::string>();
    Value tree;
    for (const auto& [name, member] : object.cast<py::dict>())
        tree.add(name.cast<std::string>(), value_of_object(member));
    return tree;
}

py::str python_message(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split_lines(text)) lines += (lines.empty() ? "" : "\n") + printable(line);
    return python_text(lines);
}

// py::gil_scoped_release takes the GIL back in a destructor. Python ends a daemon thread that asks for the GIL during
// shutdown by unwinding its stack, and inside a destructor that would abort the process.
void without_gil(const std::function<void()>& work) {
    std::exception_ptr problem;
    PyThreadState* state = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        problem = std::current_exception();
    }
    PyEval_RestoreThread(state);
    if (problem) std::rethrow_exception(problem);
}

} // namespace npcsim::python
