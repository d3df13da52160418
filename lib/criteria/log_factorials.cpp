#include "lib/criteria/log_factorials.h"

#include <cmath>

namespace sentei {

std::vector<double> log_factorials_up_to(std::size_t most) {
  // Kahan's summation keeps every digit without `long double`, which differs between processors.
  std::vector<double> sums(most + 1);
  double excess = 0;
  for (std::size_t n = 2; n <= most; ++n) {
    const double term = std::log(static_cast<double>(n)) - excess;
    sums[n] = sums[n - 1] + term;
    excess = (sums[n] - sums[n - 1]) - term;
  }
  return sums;
}

}  // namespace sentei
