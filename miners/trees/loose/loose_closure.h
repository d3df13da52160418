#pragma once

#include <span>

#include "lib/search/twin_tally.h"
#include "miners/trees/loose/loose_embeddings.h"

namespace sentei {

/// Looks for the patterns that make an embedded or unordered one redundant, by matching it with a
/// leaf of any label in each place in turn. `records` are always the pattern's own.
class LooseClosure {
 public:
  LooseClosure(const Forest& forest, const Alphabet& alphabet, const LooseIndex& index,
               Looseness looseness)
      : forest_(forest),
        alphabet_(alphabet),
        index_(index),
        looseness_(looseness),
        embeddings_(forest, looseness) {}

  /// Whether a pattern with one more leaf, or a new root, is in at least this many records.
  bool has_twin(std::span<const Step> steps, std::span<const RecordId> records, Count least);

  /// Whether, in all its records, one node could have the same label of an earlier layer.
  bool has_relabelled_twin(std::span<const Step> steps, std::span<const RecordId> records);

 private:
  /// Whether `offer(match, add)`, over the matches of one node, gives some key often enough.
  template <class Offer>
  bool any_at(std::uint32_t node, std::span<const RecordId> records, Count least, Offer offer);

  const Forest& forest_;
  const Alphabet& alphabet_;
  const LooseIndex& index_;
  Looseness looseness_;
  LooseEmbeddings embeddings_;
  TwinTally tally_;
  Vocabulary new_roots_;  // Numbers each pair of a root's label and the edge below it.
};

}  // namespace sentei
