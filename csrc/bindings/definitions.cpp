#include "bindings/bindings.h"

namespace acrofast::bindings {

void bind_definitions(py::module_) {}

}  // namespace acrofast::bindings
