#pragma once

#include <cstdint>

namespace sentei {

/// Inner loops are compiled once for each of these, and one is chosen at run time.
enum class SimdLevel : std::uint8_t { kPortable, kAvx2, kAvx512 };

/// The widest that this processor runs, or a narrower one if the environment variable SENTEI_SIMD
/// is `portable` or `avx2`.
[[nodiscard]] SimdLevel simd_level();

/// Picks a table of kernels. `Kernels::at<level>()` is defined by the build for that level.
template <class Kernels>
const Kernels& kernels_for(SimdLevel level) {
#ifdef __x86_64__
  if (level == SimdLevel::kAvx512) return Kernels::template at<SimdLevel::kAvx512>();
  if (level == SimdLevel::kAvx2) return Kernels::template at<SimdLevel::kAvx2>();
#endif
  static_cast<void>(level);
  return Kernels::template at<SimdLevel::kPortable>();
}

}  // namespace sentei
