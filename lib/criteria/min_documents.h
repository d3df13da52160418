#pragma once

#include <utility>

#include "lib/corpus/forest.h"
#include "lib/search/concepts.h"

namespace sentei {

/// The documents that some records, in rising order, belong to.
inline Count count_documents(const Forest& forest, std::span<const RecordId> records) {
  Count count = 0;
  for (Count previous = kNone; const RecordId record : records) {
    count += forest.document(record) != std::exchange(previous, forest.document(record)) ? 1 : 0;
  }
  return count;
}

inline Count count_documents(const Forest& forest, Evidence& evidence) {
  const std::optional<Sums> sums = evidence.sums();
  return sums ? sums->documents : count_documents(forest, evidence.records());
}

/// A least number of documents. Descendants only lose records, and so documents.
struct MinDocuments {
  const Forest* forest;
  Count least;

  [[nodiscard]] Count min_support() const { return least; }
  [[nodiscard]] Verdict judge(const Candidate& /*candidate*/, Evidence& evidence) const {
    return count_documents(*forest, evidence) < least ? Verdict::kPrune : Verdict::kReport;
  }
};

static_assert(Criterion<MinDocuments>);

}  // namespace sentei
