#pragma once

#include <cstddef>

#include "lib/search/concepts.h"
#include "lib/search/step_trie.h"

namespace sentei {

/// One of `count` shares of a search, for processes that each hold the whole corpus. A pattern
/// belongs to the share that its first few steps hash to, so each is in exactly one.
struct SearchShare {
  /// All shares pass through the smaller patterns. With fewer steps, one branch may be most of the
  /// search.
  static constexpr std::size_t kSteps = 3;

  Count number = 0;
  Count count = 1;

  [[nodiscard]] Verdict judge(const Candidate& candidate) const {
    if (candidate.size() > kSteps) return Verdict::kReport;
    std::uint32_t hash = 0;
    for (const Step& step : candidate.steps) hash = StepTrie::Link{hash, step}.hash();
    const bool is_own = hash % count == number;
    return verdict_of(is_own, is_own || candidate.size() < kSteps);
  }
};

static_assert(Criterion<SearchShare>);

}  // namespace sentei
