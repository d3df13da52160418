#include "lib/criteria/tarone.h"

#include <algorithm>

namespace sentei {

TaroneCorrection::TaroneCorrection(const FisherTest& test, double alpha)
    : alpha_(alpha), patterns_(test.classes().records() + std::size_t{1}) {
  for (Count support = 0; support < patterns_.size(); ++support) {
    least_p_values_.push_back(test.least_p_value(support));
    testable_supports_.push_back(support);
  }
  std::ranges::sort(testable_supports_, {},
                    [&](Count support) { return least_p_values_[support]; });
  drop_untestable();
}

void TaroneCorrection::count(std::vector<Count>& supports) {
  const std::scoped_lock lock(mutex_);
  for (const Count support : supports) {
    if (least_p_values_[support] > level()) continue;
    ++patterns_[support];
    if (++testable_ <= divisor_) continue;
    ++divisor_;
    drop_untestable();
  }
  supports.clear();
}

void TaroneCorrection::drop_untestable() {
  while (!testable_supports_.empty() && least_p_values_[testable_supports_.back()] > level()) {
    testable_ -= patterns_[testable_supports_.back()];
    testable_supports_.pop_back();
  }
  while (min_support_ < patterns_.size() && least_p_values_[min_support_] > level()) ++min_support_;
}

}  // namespace sentei
