#include "bindings/bindings.h"
#include "rank/forest.h"

namespace acrofast::bindings {

void bind_rank(py::module_ module) {
  py::class_<Forest>(module, "Forest")
      .def(py::init([](int depth, size_t width, const Array<uint16_t>& features, const Array<float>& thresholds,
                       const Array<float>& leaves, float bias) {
        return Forest(depth, width, span_of(features), span_of(thresholds), span_of(leaves), bias);
      }))
      .def("predict", [](const Forest& forest, const Array<float>& rows) {
        if (rows.ndim() != 2 || static_cast<size_t>(rows.shape(1)) != forest.width()) {
          throw py::value_error("the forest takes rows of " + std::to_string(forest.width()) + " features");
        }
        std::vector<float> scores(static_cast<size_t>(rows.shape(0)));
        without_gil([&] { forest.predict(rows.data(), scores.size(), scores.data()); });
        return to_array(std::move(scores));
      });
}

}  // namespace acrofast::bindings
