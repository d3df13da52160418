#pragma once

#include <optional>
#include <vector>

#include "lib/requests/concordance.h"
#include "lib/requests/request_search.h"
#include "lib/requests/sample.h"

namespace sentei {

/// The matches that a sample chose, run by run. It numbers them by their records and nodes, so its
/// choice does not depend on the plan, which differs from part to part.
class ChosenMatches {
 public:
  /// Borrows the search. For a part, `before` and `all` count the matches of the whole corpus.
  ChosenMatches(const RequestSearch& search, const ConcordanceOptions& options, Total before = 0,
                std::optional<Total> all = {});

  [[nodiscard]] const MatchCounts& counts() const { return counts_; }
  /// These two are of the whole corpus.
  [[nodiscard]] Total all() const { return all_; }
  [[nodiscard]] Total size() const { return sample_.size(); }

  void search(std::size_t run, const MatchTaker& take) const;

 private:
  const RequestSearch& search_;
  MatchCounts counts_;
  Total all_;
  std::vector<Total> firsts_;  // The number of the first match of each run.
  Sample sample_;
};

}  // namespace sentei
