#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "lib/search/concepts.h"

namespace sentei {

/// Reports what two criteria both report, and prunes where either does. The second is not asked
/// about what the first prunes, so put the cheaper one first.
template <Criterion First, Criterion Second>
class Both {
 public:
  Both(First first, Second second) : first_(std::move(first)), second_(std::move(second)) {}

  [[nodiscard]] Count min_support() const {
    return std::max(min_support_of(first_), min_support_of(second_));
  }
  [[nodiscard]] std::size_t max_size() const {
    return std::min(max_size_of(first_), max_size_of(second_));
  }

  [[nodiscard]] Verdict judge(const Candidate& candidate, Evidence& evidence) const {
    const Verdict verdict = sentei::judge(first_, candidate, evidence);
    if (verdict == Verdict::kPrune) return verdict;
    return std::min(verdict, sentei::judge(second_, candidate, evidence));
  }

 private:
  First first_;
  Second second_;
};

}  // namespace sentei
