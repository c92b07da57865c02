#include "base/interrupt.h"

#include <utility>

namespace acrofast {

static thread_local InterruptCheck current_check = nullptr;

InterruptCheck set_interrupt_check(InterruptCheck check) { return std::exchange(current_check, check); }

void poll_interrupt() {
  if (current_check) current_check();
}

}  // namespace acrofast
