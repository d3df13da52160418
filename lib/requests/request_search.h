#pragma once

#include <vector>

#include "lib/requests/record_runs.h"
#include "lib/requests/request_matcher.h"

namespace sentei {

struct MatchCounts {
  Total matches = 0;
  Total records = 0;
  std::vector<Total> by_run;
};

/// The matches of one request in a corpus. Any number of threads may use it.
class RequestSearch {
 public:
  /// Borrows both.
  RequestSearch(const RecordRuns& runs, const Request& request)
      : runs_(runs), plan_(runs.columns(), request, runs.place()) {}

  [[nodiscard]] const RecordRuns& runs() const { return runs_; }
  [[nodiscard]] const RequestPlan& plan() const { return plan_; }

  /// Gives the matches in one run, record by record, and always in the same order.
  void search(std::size_t run, const MatchTaker& take) const;

  [[nodiscard]] MatchCounts count() const;

 private:
  const RecordRuns& runs_;
  RequestPlan plan_;
};

}  // namespace sentei
