// Chooses vector code at run time. Every path gives the same results.
#pragma once

#if (defined(__GNUC__) || defined(__clang__)) && defined(__x86_64__)
#define ACROFAST_X86 1
#define ACROFAST_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define ACROFAST_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt")))
#define ACROFAST_INLINE inline __attribute__((always_inline))
#else
#define ACROFAST_INLINE inline
#endif

namespace acrofast {

enum class Simd { kPortable, kAvx2, kAvx512 };

// The widest path that the processor has, lowered by ACROFAST_SIMD=portable or avx2.
Simd simd_level();

#ifdef ACROFAST_X86
template <typename Kernel, typename... Arguments>
ACROFAST_AVX2 auto run_avx2(Arguments... arguments) {
  return Kernel::run(arguments...);
}

template <typename Kernel, typename... Arguments>
ACROFAST_AVX512 auto run_avx512(Arguments... arguments) {
  return Kernel::run(arguments...);
}
#endif

// Calls Kernel::run, a plain ACROFAST_INLINE loop, as the compiler vectorised it for this processor.
template <typename Kernel, typename... Arguments>
auto run_widest(Arguments... arguments) {
#ifdef ACROFAST_X86
  static const Simd level = simd_level();
  if (level == Simd::kAvx512) return run_avx512<Kernel>(arguments...);
  if (level == Simd::kAvx2) return run_avx2<Kernel>(arguments...);
#endif
  return Kernel::run(arguments...);
}

}  // namespace acrofast
