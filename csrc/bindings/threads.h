// Runs the engine without the GIL, and yet stops it for Ctrl-C.
#pragma once

#include <pybind11/pybind11.h>

#include "base/interrupt.h"

namespace acrofast::bindings {

// Holds the GIL released. Meanwhile the engine's polls run Python's signal handlers, or see the thread's Stop.
class Released {
 public:
  Released();
  ~Released() noexcept(false);
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;

 private:
  InterruptCheck outer_check_;
  PyThreadState* outer_state_;
};

template <typename Work>
auto without_gil(Work&& work) {
  const Released released;
  return work();
}

// For a loop that makes Python objects by the million: lets other threads run, and signals be handled.
inline void pause_now_and_then(size_t step) {
  if (step % 32768 != 32767) return;
  without_gil([] { poll_interrupt(); });
  if (PyErr_CheckSignals()) throw pybind11::error_already_set();
}

}  // namespace acrofast::bindings
