#include "lib/criteria/tarone.h"

#include <algorithm>

namespace sentei {

TaroneCorrection::TaroneCorrection(const FisherTest& test, double alpha)
    : test_(test), alpha_(alpha), patterns_(test.counter().total() + std::size_t{1}) {
  for (Count count = 0; count < patterns_.size(); ++count) {
    least_p_values_.push_back(test.least_p_value(count));
    testable_counts_.push_back(count);
  }
  std::ranges::sort(testable_counts_, {}, [&](Count count) { return least_p_values_[count]; });
  drop_untestable();
}

Count TaroneCorrection::count_of(const Candidate& candidate, Evidence& evidence) const {
  if (test_.counter().per() == Per::kRecords) return candidate.support;
  const ClassCounts counts = test_.count(evidence);
  return counts[0] + counts[1];
}

void TaroneCorrection::add(std::vector<Count>& counts) {
  const std::scoped_lock lock(mutex_);
  for (const Count count : counts) {
    if (least_p_values_[count] > level()) continue;
    ++patterns_[count];
    if (++testable_ <= divisor_) continue;
    ++divisor_;
    drop_untestable();
  }
  counts.clear();
}

void TaroneCorrection::drop_untestable() {
  while (!testable_counts_.empty() && least_p_values_[testable_counts_.back()] > level()) {
    testable_ -= patterns_[testable_counts_.back()];
    testable_counts_.pop_back();
  }
  while (least_count_ < patterns_.size() && least_p_values_[least_count_] > level()) ++least_count_;
}

}  // namespace sentei
