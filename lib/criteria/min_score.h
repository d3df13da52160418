#pragma once

#include "lib/criteria/score.h"
#include "lib/search/concepts.h"

namespace sentei {

/// A least score. `Score::rate` argues the bound.
class MinScore {
 public:
  MinScore(const Score& score, double least) : score_(score), least_(least) {}

  [[nodiscard]] Count min_support() const { return score_.support_needed(least_); }

  [[nodiscard]] Verdict judge(const Candidate& candidate, Evidence& evidence) const {
    const Score::Rating rating = score_.rate(candidate, evidence);
    if (rating.bound < least_) return Verdict::kPrune;
    return rating.score < least_ ? Verdict::kDescend : Verdict::kReport;
  }

 private:
  Score score_;
  double least_;
};

static_assert(Criterion<MinScore>);

}  // namespace sentei
