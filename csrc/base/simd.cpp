#include "base/simd.h"

#include <cstdlib>
#include <string_view>

namespace acrofast {

static Simd detect() {
#ifdef ACROFAST_X86
  const char* setting = std::getenv("ACROFAST_SIMD");
  const std::string_view limit = setting ? setting : "";
  if (limit == "portable" || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Simd::kPortable;
  if (limit == "avx2" || !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl")) return Simd::kAvx2;
  return Simd::kAvx512;
#else
  return Simd::kPortable;
#endif
}

Simd simd_level() {
  static const Simd level = detect();
  return level;
}

}  // namespace acrofast
