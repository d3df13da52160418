#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "lib/search/twin_tally.h"
#include "miners/graphs/dfs_code.h"

namespace sentei {

/// Looks in a pattern's embeddings for the patterns that make it redundant.
class GraphClosure {
 public:
  /// They may leave out any that differ from another by a swap of equal leaves or of clones.
  struct Embeddings {
    const DfsCode* code;
    Count support;
    std::size_t count;
    /// Fills in one embedding's vertices, and returns its record. Records come in order.
    std::function<RecordId(std::size_t, std::span<NodeId>)> vertices_of;
  };

  GraphClosure(const Forest& forest, const Alphabet& alphabet, const GraphIndex& index)
      : forest_(forest), alphabet_(alphabet), index_(index) {}

  /// Whether some pattern with one more edge, anywhere, is in at least this many records.
  bool has_twin(const Embeddings& embeddings, Count least);

  /// Whether, in all its records, one vertex could have the same label of an earlier layer.
  bool has_relabelled_twin(const Embeddings& embeddings);

 private:
  /// `offer(vertex, add)` calls `add(other, detail)` for each change at a vertex of the pattern.
  template <class Offer>
  bool any_in_records(const Embeddings& embeddings, Count least, Offer offer);

  const Forest& forest_;
  const Alphabet& alphabet_;
  const GraphIndex& index_;
  TwinTally tally_;
  std::vector<NodeId> vertices_;
  std::vector<LabelId> labels_;
  std::vector<std::uint32_t> peers_;  // By vertex: the first of its run of equal leaves.
};

}  // namespace sentei
