#pragma once

#include <stdexcept>

namespace acrofast {

// The input is past a limit that the manual states. The message is for the user.
class LimitError : public std::length_error {
 public:
  using std::length_error::length_error;
};

}  // namespace acrofast
