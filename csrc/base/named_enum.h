// Features are listed once, as X(first) X(second), to make both their indexes and the names that training sees.
#pragma once

#include <string>
#include <vector>

#define ACROFAST_AS_INDEX(name) name,
#define ACROFAST_AS_NAME(name) #name,

#define ACROFAST_NAMED_ENUM(space, LIST)                                \
  namespace space {                                                     \
  enum Index { LIST(ACROFAST_AS_INDEX) kCount };                        \
  inline const std::vector<std::string> kNames{LIST(ACROFAST_AS_NAME)}; \
  }
