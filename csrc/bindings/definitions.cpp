#include <deque>

#include "bindings/bindings.h"
#include "definitions/reader.h"

namespace acrofast::bindings {
namespace {

// Definitions with offsets in code points.
std::vector<Definition> read_one(DefinitionReader& reader, std::string_view text) {
  std::vector<Definition> found = reader.read(text);
  OffsetCounter offset(text);
  for (Definition& one : found) {
    for (uint32_t* at : {&one.expansion_begin, &one.expansion_end, &one.acronym_begin, &one.acronym_end}) {
      *at = static_cast<uint32_t>(offset(*at));
    }
  }
  return found;
}

py::list extract(const DefinitionModel& model, const py::list& texts, const py::object& make) {
  std::deque<Utf8> views;
  for (const py::handle text : texts) views.emplace_back(text);
  std::vector<std::vector<Definition>> found;
  without_gil([&] {
    DefinitionReader reader(model);
    for (const Utf8& text : views) found.push_back(read_one(reader, text.view()));
  });
  py::list results;
  for (const auto& definitions : found) {
    py::list made;
    for (const Definition& one : definitions) {
      made.append(make(to_str(one.acronym), to_str(one.expansion), py::make_tuple(one.acronym_begin, one.acronym_end),
                       py::make_tuple(one.expansion_begin, one.expansion_end), one.score));
    }
    results.append(made);
  }
  return results;
}

}  // namespace

void bind_definitions(py::module_ module) {
  py::class_<DefinitionModel>(module, "DefinitionModel")
      .def(py::init<const Formation&>(), py::keep_alive<1, 2>())
      .def("extract", &extract);
}

}  // namespace acrofast::bindings
