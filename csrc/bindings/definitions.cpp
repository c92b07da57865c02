
#include "bindings/bindings.h"
#include "definitions/reader.h"
#include "definitions/writing.h"

namespace acrofast::bindings {
namespace {

// A short text is read in less time than it can take to win the GIL back.
constexpr size_t kBytesWorthReleasing = 4096;

// `make` is the Python class of a definition, whose offsets count code points.
py::list to_list(const std::vector<Definition>& definitions, const Utf8& text, py::handle make) {
  OffsetCounter counter(text.view());
  const bool is_ascii = text.is_ascii();
  const auto span = [&](size_t begin, size_t end) {
    const size_t first = is_ascii ? begin : counter(begin);
    return py::make_tuple(first, is_ascii ? end : counter(end));
  };
  py::list made;
  for (const Definition& one : definitions) {
    pause_now_and_then(made.size());
    made.append(call(make, {to_str(one.acronym), to_str(one.expansion), span(one.acronym_begin, one.acronym_end),
                            span(one.expansion_begin, one.expansion_end), py::float_(one.score)}));
  }
  return made;
}

py::list extract(const DefinitionModel& model, py::handle text, py::handle make) {
  const Utf8 utf8(text);
  DefinitionReader reader(model);
  const auto read = [&] { return &reader.read(utf8.view()); };
  const auto* found = utf8.view().size() < kBytesWorthReleasing ? read() : without_gil(read);
  return to_list(*found, utf8, make);
}

py::list extract_batch(const DefinitionModel& model, const py::iterable& texts, py::handle make) {
  const std::vector<Utf8> utf8 = utf8_of(texts);
  std::vector<std::vector<Definition>> found;
  without_gil([&] {
    DefinitionReader reader(model);
    for (const Utf8& text : utf8) found.push_back(reader.read(text.view()));
  });
  py::list results;
  for (size_t index = 0; index < found.size(); ++index) {
    results.append(to_list(found[index], utf8[index], make));
  }
  return results;
}

// Every candidate of a text: (trigger, acronym, expansion, row of weights), and a matrix of their features.
py::tuple examples(const DefinitionModel& model, py::handle text) {
  const Utf8 utf8(text);
  if (utf8.view().find("[=") != std::string_view::npos)
    return py::make_tuple(py::list(), to_array(std::vector<float>()));
  std::vector<definitions::Example> found;
  DefinitionReader reader(model);
  reader.keep_examples(&found);
  without_gil([&] { reader.read(utf8.view()); });
  py::list pairs;
  std::vector<float> features;
  for (const auto& [trigger, candidate, row] : found) {
    pairs.append(py::make_tuple(trigger, to_str(tidy(utf8.view(), candidate.acronym, 0, model.cues())),
                                to_str(tidy(utf8.view(), candidate.expansion, candidate.starts, model.cues())),
                                candidate.row));
    features.insert(features.end(), row.begin(), row.end());
  }
  return py::make_tuple(pairs, to_array(std::move(features)));
}

DefinitionModel make_model(const Formation& formation, const definitions::CueLists& cues, const Array<float>& weights) {
  if (weights.ndim() != 2 || static_cast<size_t>(weights.shape(1)) != definitions::kFeatureCount) {
    throw py::value_error("the definition weights do not fit the engine's features: train them again");
  }
  std::vector<definitions::FeatureRow> rows(static_cast<size_t>(weights.shape(0)));
  for (size_t row = 0; row < rows.size(); ++row) std::copy_n(weights.data(row), rows[row].size(), rows[row].begin());
  return DefinitionModel(formation, cues, std::move(rows));
}

}  // namespace

void bind_definitions(py::module_ module) {
  py::class_<DefinitionModel>(module, "DefinitionModel")
      .def(py::init(&make_model), py::keep_alive<1, 2>())
      .def("extract", &extract)
      .def("extract_batch", &extract_batch)
      .def("examples", &examples);
  module.attr("FEATURES") = definitions::kFeatureNames;
}

}  // namespace acrofast::bindings
