#pragma once

#include <cstddef>
#include <span>

#include "lib/corpus/vocabulary.h"
#include "lib/search/twin_tally.h"
#include "miners/trees/tree_embeddings.h"

namespace sentei {

class TreeSpace;

/// Looks for the patterns with one more node that rightmost extension does not reach: those with a
/// new root, or a new leaf before the rightmost one (CMTreeMiner's blanket: Chi et al., 2005).
class TreeClosure {
 public:
  explicit TreeClosure(const TreeSpace& space);

  /// `leaves` are where the rightmost leaf matches. They are borrowed.
  void set_pattern(const Candidate& candidate, std::span<const Slot> leaves);

  /// Whether one such pattern is in at least this many records.
  bool has_twin(std::size_t least);

  /// Whether one such pattern has its rightmost leaf wherever this one has. Extensions depend on
  /// nothing else, so every descendant then has a twin with the same new node.
  bool has_twin_at_every_leaf();

  /// Whether, in all its records, one node could have the same label of an earlier layer.
  bool has_relabelled_twin(std::span<const Step> steps);

 private:
  template <class Add>
  void offer(Slot leaf, Add add);
  /// Whether `offer(leaf, add)` gives some key in at least this many records.
  template <class Offer>
  bool any_in_records(std::size_t least, Offer offer);

  const Forest& forest_;
  const Alphabet& alphabet_;
  const TreeIndex& index_;
  TreeEmbeddings embeddings_;
  TwinTally tally_;
  Vocabulary new_roots_;  // Numbers each pair of a root's label and the edge below it.
  std::span<const Slot> leaves_;
  Count support_ = 0;
};

}  // namespace sentei
