#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "lib/similarity/pair_sweep.h"
#include "lib/similarity/similarity_options.h"

namespace sentei {

using Sketch = std::vector<std::uint32_t>;

/// Turns trees into the bags that a Jaccard measure compares, and into sketches of them. Each
/// thread needs its own. Results last until the next call.
class Profiler {
 public:
  /// For `edit`, it gives grams.
  explicit Profiler(const SimilarityOptions& options);

  const Grams& grams(const Tree& tree);
  /// A one-node tree has no pairs, so its bag is its gram.
  const Bag& bag(const Tree& tree);
  const Sketch& sketch(const Tree& tree);

  /// The text of each member of the record's `bag`: `(a * b)`, `top (a * b) (b * *)`.
  [[nodiscard]] std::vector<std::string> spell(const HashedTrees& trees, RecordId record);

 private:
  void min_hash(const Bag& bag);
  void two_smallest(const Tree& tree);

  SimilarityOptions options_;
  Grams grams_;
  PairSweep sweep_;
  Bag bag_;
  std::vector<Hash> multipliers_;  // One for each hash function.
  std::vector<Hash> least_;
  Sketch sketch_;
};

/// The share of places at which two sketches agree.
[[nodiscard]] double agreement(std::span<const std::uint32_t> first,
                               std::span<const std::uint32_t> second);

/// No two trees with these grams have a higher score by bags of pairs, spaced or not.
[[nodiscard]] double most_alike_by_pairs(const Bag& first, const Bag& second);

/// Throws `Error` for the first tree that is too large for the measure, or for its sketch if
/// `only_sketches` are made.
void check_limits(const HashedTrees& trees, const SimilarityOptions& options, bool only_sketches);

}  // namespace sentei
