#include "lib/mining/size_limit.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "lib/search/alphabet.h"
#include "lib/search/budget.h"

namespace sentei {
namespace {

constexpr std::size_t kLargestDefaultLimit = 4;
/// A job that has written this much is taken to be meant as it is, and gets no limit.
constexpr std::size_t kMostHeldBack = 32 << 20;

/// What one try at a job gave. Its rows are held back, as another try may take its place.
struct Outcome {
  MiningResult result;
  std::string rows;
  bool is_final = false;  ///< Some rows have been written already.
};

/// About half a second's work, and more for a large corpus.
std::uint64_t affordable_work(const Forest& forest) {
  return std::max<std::uint64_t>(250'000'000, std::uint64_t{1000} * forest.node_count());
}

Count mean_length(const Forest& forest) {
  return 1 + forest.node_count() / std::max(forest.record_count(), 1U);
}

Budget::Prices prices_for(const Forest& forest, View view) {
  if (view == View::kSets) return {100, 1 + mean_length(forest) / 8};
  if (view == View::kSequences) return {200, std::uint64_t{2} * mean_length(forest)};
  return {view == View::kGraphs ? 3000U : 200U, 20};
}

/// What the search with no limit pays for patterns that are on no plateau.
double share_off_plateaus(const Forest& forest, View view, const MiningJob& job) {
  // Long records share nearly any few items, in any order, so there all patterns are in doubt.
  constexpr Count kLongRecord = 100;
  if (elements_of(view) == Elements::kWords && !job.scope.max_gap &&
      mean_length(forest) > kLongRecord)
    return 1;
  // A test of very many patterns can conclude little, so it too is better off with a limit.
  return job.significance ? 1.0 / 32 : 0;
}

/// Gives nothing if the budget runs out.
std::optional<Outcome> attempt(Miner miner, const Forest& forest, const MiningJob& job,
                               const SearchControl& control, Budget* budget) {
  Outcome outcome;
  SearchControl own = control;
  own.budget = budget;
  own.write = [&](std::string_view bytes) {
    outcome.rows += bytes;
    if (outcome.rows.size() < kMostHeldBack && !outcome.is_final) return;
    if (budget != nullptr && !budget->lift()) throw OverBudget();
    outcome.is_final = true;
    control.write(std::exchange(outcome.rows, {}));
  };
  try {
    outcome.result = miner(forest, job, own);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
  return outcome;
}

Outcome mine_small_patterns(Miner miner, View view, const Forest& forest, MiningJob job,
                            const SearchControl& control) {
  const auto up_to = [&](std::size_t size, Budget* budget) {
    job.scope.max_size = size;
    std::optional<Outcome> outcome = attempt(miner, forest, job, control, budget);
    if (outcome) outcome->result.size_limit = size;
    return outcome;
  };
  std::size_t size = std::max<std::size_t>(job.min_size, 2);
  Outcome best = up_to(size, nullptr).value_or(Outcome{});
  Budget budget(affordable_work(forest), prices_for(forest, view));
  while (++size <= kLargestDefaultLimit && !best.is_final) {
    std::optional<Outcome> larger = up_to(size, &budget);
    if (!larger) break;
    best = std::move(*larger);
  }
  return best;
}

}  // namespace

bool may_need_size_limit(const MiningJob& job) {
  const bool is_bounded_by_classes =
      job.significance || job.min_score || (job.top && job.by != "support");
  return job.scope.max_size == kAnySize && is_bounded_by_classes;
}

MiningResult mine_within_reason(Miner miner, View view, const Forest& forest, const MiningJob& job,
                                const SearchControl& control) {
  if (!may_need_size_limit(job)) return miner(forest, job, control);

  Budget::Prices prices = prices_for(forest, view);
  prices.off_plateaus = share_off_plateaus(forest, view, job);
  Budget budget(affordable_work(forest), prices);
  std::optional<Outcome> outcome = attempt(miner, forest, job, control, &budget);
  if (!outcome) outcome = mine_small_patterns(miner, view, forest, job, control);
  control.write(outcome->rows);
  return outcome->result;
}

}  // namespace sentei
