#include "bindings/bindings.h"

namespace acrofast::bindings {

void bind_align(py::module_) {}

}  // namespace acrofast::bindings
