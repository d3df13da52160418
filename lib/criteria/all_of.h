#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "lib/search/concepts.h"

namespace sentei {

/// Reports what all its criteria report, and prunes where any does. Later ones are not asked about
/// what an earlier one prunes, so add the cheap ones first.
class AllOf {
 public:
  template <Criterion C>
  AllOf& add(C criterion) {
    min_support_ = std::max(min_support_, min_support_of(criterion));
    max_size_ = std::min(max_size_, max_size_of(criterion));
    judges_.emplace_back(
        [own = std::move(criterion)](const Candidate& candidate, Evidence& evidence) {
          return sentei::judge(own, candidate, evidence);
        });
    return *this;
  }

  [[nodiscard]] bool empty() const { return judges_.empty(); }
  [[nodiscard]] Count min_support() const { return min_support_; }
  [[nodiscard]] std::size_t max_size() const { return max_size_; }

  [[nodiscard]] Verdict judge(const Candidate& candidate, Evidence& evidence) const {
    Verdict verdict = Verdict::kReport;
    for (const auto& judge_one : judges_) {
      verdict = verdict & judge_one(candidate, evidence);
      if (verdict == Verdict::kPrune) break;
    }
    return verdict;
  }

 private:
  std::vector<std::function<Verdict(const Candidate&, Evidence&)>> judges_;
  Count min_support_ = 1;
  std::size_t max_size_ = kAnySize;
};

}  // namespace sentei
