#include "base/errors.h"
#include "bindings/bindings.h"

PYBIND11_MODULE(_engine, module) {
  using namespace acrofast::bindings;
  module.doc() = "The native engine. Not public: it changes freely.";
  py::register_local_exception_translator([](std::exception_ptr raised) {
    try {
      std::rethrow_exception(raised);
    } catch (const acrofast::LimitError& error) {
      py::set_error(py::module_::import("acrofast.errors").attr("InputError"), error.what());
    }
  });
  bind_threads(module.def_submodule("threads"));
  bind_text(module.def_submodule("text"));
  bind_rank(module.def_submodule("rank"));
  bind_align(module.def_submodule("align"));
  bind_definitions(module.def_submodule("definitions"));
  bind_corpus(module.def_submodule("corpus"));
  bind_count(module.def_submodule("count"));
  bind_building(module.def_submodule("building"));
  bind_resolve(module.def_submodule("resolve"));
  bind_names(module.def_submodule("names"));
  bind_yoon(module.def_submodule("yoon"));
  bind_jacobs(module.def_submodule("jacobs"));
}
