#include "bindings/threads.h"

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include "bindings/bindings.h"

namespace acrofast::bindings {
namespace {

using Clock = std::chrono::steady_clock;

// Winning the GIL from a busy thread takes 5 ms, so asking more often would show.
constexpr std::chrono::milliseconds kBetweenSignalChecks{100};

struct Stop {
  std::shared_ptr<std::atomic<bool>> is_set = std::make_shared<std::atomic<bool>>(false);
};

thread_local std::shared_ptr<std::atomic<bool>> watched;
thread_local PyThreadState* released_state = nullptr;
thread_local Clock::time_point next_signal_check;

// Once Python is exiting, it ends any daemon thread that asks for the GIL by unwinding its stack. That would abort the
// process at the first destructor, so the thread waits here for the end instead, as it does from Python 3.14 on.
void take_gil() {
  struct Parking {
    bool has_gil = false;
    ~Parking() {
      while (!has_gil) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } parking;
  PyEval_RestoreThread(released_state);
  parking.has_gil = true;
}

void check_stop() {
  if (watched->load(std::memory_order_relaxed)) throw std::runtime_error("the work was stopped");
}

// Only the main thread has any to handle.
void check_signals() {
  const Clock::time_point now = Clock::now();
  if (next_signal_check == Clock::time_point()) next_signal_check = now + kBetweenSignalChecks;
  if (now < next_signal_check) return;
  take_gil();
  std::exception_ptr raised;
  if (PyErr_CheckSignals()) raised = std::make_exception_ptr(py::error_already_set());
  PyEval_SaveThread();
  next_signal_check = {};
  if (raised) std::rethrow_exception(raised);
}

}  // namespace

// A signal handler may call the engine too, so the outer call's state is kept.
Released::Released()
    : outer_check_(set_interrupt_check(watched ? check_stop : check_signals)),
      outer_state_(std::exchange(released_state, PyEval_SaveThread())) {
  next_signal_check = {};
}

Released::~Released() noexcept(false) {
  take_gil();
  released_state = outer_state_;
  set_interrupt_check(outer_check_);
}

void bind_threads(py::module_ module) {
  py::class_<Stop>(module, "Stop", "Once it is set, the engine fails on every thread that has called `watch`.")
      .def(py::init<>())
      .def("watch", [](const Stop& stop) { watched = stop.is_set; })
      .def("set", [](const Stop& stop) { stop.is_set->store(true); });
}

}  // namespace acrofast::bindings
