// What every binding file shares. Each one fills the submodule of acrofast._engine that has its name.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>
#include <vector>

#include "base/span.h"

namespace acrofast::bindings {

namespace py = pybind11;

void bind_text(py::module_ module);
void bind_rank(py::module_ module);
void bind_align(py::module_ module);
void bind_definitions(py::module_ module);
void bind_corpus(py::module_ module);
void bind_count(py::module_ module);
void bind_building(py::module_ module);
void bind_resolve(py::module_ module);
void bind_names(py::module_ module);
void bind_yoon(py::module_ module);
void bind_jacobs(py::module_ module);

template <typename T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

template <typename T>
Span<T> span_of(const Array<T>& array) {
  return {array.data(), static_cast<size_t>(array.size())};
}

// Hands a vector's memory to NumPy without a copy.
template <typename T>
py::array_t<T> to_array(std::vector<T>&& values) {
  auto* owned = new std::vector<T>(std::move(values));
  const py::capsule owner(owned, [](void* vector) { delete static_cast<std::vector<T>*>(vector); });
  return py::array_t<T>(static_cast<py::ssize_t>(owned->size()), owned->data(), owner);
}

// The UTF-8 of a str, lone surrogates included. Make and destroy it with the GIL; read it without.
class Utf8 {
 public:
  explicit Utf8(py::handle text) {
    if (!PyUnicode_Check(text.ptr())) {
      throw py::type_error(std::string("expected a str, not ") + Py_TYPE(text.ptr())->tp_name);
    }
    if (PyUnicode_IS_ASCII(text.ptr())) {
      owner_ = py::reinterpret_borrow<py::object>(text);
      view_ = {static_cast<const char*>(PyUnicode_DATA(text.ptr())),
               static_cast<size_t>(PyUnicode_GET_LENGTH(text.ptr()))};
      return;
    }
    owner_ = py::reinterpret_steal<py::object>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass"));
    if (!owner_) throw py::error_already_set();
    view_ = {PyBytes_AS_STRING(owner_.ptr()), static_cast<size_t>(PyBytes_GET_SIZE(owner_.ptr()))};
  }

  std::string_view view() const { return view_; }

 private:
  py::object owner_;
  std::string_view view_;
};

inline py::str to_str(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "surrogatepass");
  if (!made) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

// Runs `work` with the GIL released and returns its result.
template <typename Work>
auto without_gil(Work&& work) {
  const py::gil_scoped_release released;
  return work();
}

}  // namespace acrofast::bindings
