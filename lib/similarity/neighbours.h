#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "lib/similarity/comparer.h"
#include "lib/similarity/filter.h"

namespace sentei {

/// Filters a corpus for each query and verifies what is left, so every cost is exact. Each thread
/// needs its own. It borrows the corpus and the filter.
class NeighbourFinder {
 public:
  NeighbourFinder(const HashedTrees& corpus, const Filter& filter, const SimilarityOptions& options)
      : corpus_(corpus), filter_(filter), comparer_(options) {}

  /// The `top` records of least cost, nearest first and then by number.
  std::vector<Neighbour> nearest(const HashedTrees& queries, RecordId query, std::size_t top);

  /// The later records of the corpus within a cost of one of its own, by number.
  std::vector<Neighbour> later_within(RecordId record, double most);

 private:
  const HashedTrees& corpus_;
  const Filter& filter_;
  Comparer comparer_;
  std::vector<Neighbour> proposals_;
};

/// The sets of two or more records that chains of pairs within a cost connect, each in rising
/// order, the largest first. `make_filter` gets the distinct trees, as equal ones need no
/// comparing.
[[nodiscard]] std::vector<std::vector<RecordId>> find_groups(
    const HashedTrees& corpus, const SimilarityOptions& options, double most,
    const std::function<const Filter&(const HashedTrees&)>& make_filter);

}  // namespace sentei
