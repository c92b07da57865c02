// Lets whoever calls the engine cut long work short.
#pragma once

#include <cstddef>

namespace acrofast {

// Called now and then on the thread that set it. To stop the work, it throws.
using InterruptCheck = void (*)();

// Returns the one that was set before. Null checks nothing.
InterruptCheck set_interrupt_check(InterruptCheck check);

// A loop whose length grows with the input calls this where an exception leaves nothing shared half-changed.
void poll_interrupt();

// The same for a loop of small steps, each of which passes its number.
inline void poll_interrupt(size_t step) {
  if (step % 4096 == 4095) poll_interrupt();
}

}  // namespace acrofast
