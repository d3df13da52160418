#pragma once

#include <cstddef>

#include "lib/search/concepts.h"

namespace sentei {

/// A least support and a range of sizes. Growing a pattern only loses records and adds size, so
/// the search may stop at either limit.
class Frequent {
 public:
  static constexpr bool kJudgesFamilies = true;

  explicit Frequent(Count min_support, std::size_t min_size = 1, std::size_t max_size = kAnySize)
      : min_support_(min_support), min_size_(min_size), max_size_(max_size) {}

  [[nodiscard]] Count min_support() const { return min_support_; }
  [[nodiscard]] std::size_t min_size() const { return min_size_; }
  [[nodiscard]] std::size_t max_size() const { return max_size_; }

  [[nodiscard]] Verdict judge(const Candidate& candidate) const {
    if (candidate.support < min_support_ || candidate.size() > max_size_) return Verdict::kPrune;
    return candidate.size() < min_size_ ? Verdict::kDescend : Verdict::kReport;
  }

 private:
  Count min_support_;
  std::size_t min_size_;
  std::size_t max_size_;
};

static_assert(FamilyCriterion<Frequent>);

}  // namespace sentei
