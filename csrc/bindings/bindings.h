// The values that cross the boundary. Each binding file fills the submodule of acrofast._engine that has its name.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cmath>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "bindings/threads.h"
#include "text/unicode.h"

namespace acrofast::bindings {

namespace py = pybind11;

void bind_threads(py::module_ module);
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

inline py::object to_matrix(std::vector<float>&& values, size_t width) {
  const size_t rows = values.size() / width;
  return to_array(std::move(values)).reshape({rows, width});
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
  // If so, byte offsets are offsets in the str.
  bool is_ascii() const { return PyUnicode_Check(owner_.ptr()); }

 private:
  py::object owner_;
  std::string_view view_;
};

inline py::str to_str(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "surrogatepass");
  if (!made) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

inline std::vector<Utf8> utf8_of(const py::iterable& texts) {
  std::vector<Utf8> read;
  for (const py::handle text : texts) read.emplace_back(text);
  return read;
}

inline std::vector<std::string> from_strs(const py::iterable& texts) {
  std::vector<std::string> strings;
  for (const py::handle text : texts) strings.emplace_back(Utf8(text).view());
  return strings;
}

// `texts` has size() and operator[].
template <typename Texts>
py::list to_strs(const Texts& texts) {
  py::list list;
  for (uint32_t index = 0; index < texts.size(); ++index) list.append(to_str(texts[index]));
  return list;
}

inline py::tuple code_point_offsets(std::string_view text, const std::vector<uint32_t>& bytes) {
  OffsetCounter offset(text);
  py::tuple offsets(bytes.size());
  for (size_t at = 0; at < bytes.size(); ++at) offsets[at] = offset(bytes[at]);
  return offsets;
}

// So that a score reads the same from a dictionary as it prints.
inline py::float_ rounded(float value) { return std::round(static_cast<double>(value) * 1e4) / 1e4; }

// make(*fields), several times as fast as pybind11's own call.
template <size_t size>
py::object call(py::handle make, const py::handle (&fields)[size]) {
  PyObject* arguments[size];
  for (size_t index = 0; index < size; ++index) arguments[index] = fields[index].ptr();
  PyObject* made = PyObject_Vectorcall(make.ptr(), arguments, size, nullptr);
  if (!made) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

}  // namespace acrofast::bindings
