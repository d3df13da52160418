#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/requests/part_questions.h"

namespace sentei {

/// The driver's side of a request on a corpus in parts. It binds the request to a part with no
/// records, so that names are checked and tables are written by the code of one machine.
class PartedSearch {
 public:
  using Write = Concordance::Write;
  /// Puts a packed question to every part, and returns packed `RequestFindings` to be summed.
  using Ask = std::function<std::vector<std::string>(const std::string&)>;

  /// `question` has the request and its options. The parts are surveyed at once, unless they
  /// were chosen from the borrowed corpus `saved`, whose other records bear on the names too.
  PartedSearch(RequestQuestion question, Ask ask, const StoredCorpus* saved = nullptr);

  /// Call just one of these three.
  void count();
  /// Returns the number of groups.
  std::size_t write_groups(TableFormat format, const Write& write);
  /// Writes the header, and returns the packed question for `PartLines`.
  [[nodiscard]] std::string start_listing(TableFormat format, const Write& write);

  [[nodiscard]] const MatchCounts& counts() const { return counts_; }
  /// As `RequestPlan::doubts` has them.
  [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

 private:
  [[nodiscard]] RequestFindings ask(RequestQuestion::Step step);
  /// Also takes the counts and the doubts from the answer.
  RequestFindings search(RequestQuestion::Step step);
  [[nodiscard]] SearchedPart survey();

  RequestQuestion question_;
  Ask ask_;
  const StoredCorpus* saved_;
  SearchedPart own_;
  MatchCounts counts_;
  std::vector<std::string> doubts_;
};

}  // namespace sentei
