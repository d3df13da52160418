#pragma once

#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

#include "lib/corpus/forest.h"

namespace sentei {

/// The order of items within braces: by layer name, then by bytes.
inline bool precedes_in_text(const Forest& forest, LabelId a, LabelId b) {
  const Vocabulary& labels = forest.labels();
  if (labels.tag(a) == labels.tag(b)) return labels.text(a) < labels.text(b);
  return forest.layer_name(labels.tag(a)) < forest.layer_name(labels.tag(b));
}

/// Ranks some labels, and all edge labels, by their text. A canonical form that compares by these
/// is the same in every corpus.
class TextOrder {
 public:
  TextOrder(const Forest& forest, std::vector<LabelId> labels)
      : labels_(forest.labels().size(), kNone), edges_(forest.edges().size()) {
    std::ranges::sort(labels, [&](LabelId a, LabelId b) { return precedes_in_text(forest, a, b); });
    for (std::uint32_t rank = 0; rank < labels.size(); ++rank) labels_[labels[rank]] = rank;
    std::vector<std::uint32_t> edges(edges_.size());
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::sort(edges, {}, [&](std::uint32_t edge) {
      return std::tuple{forest.edges().tag(edge), forest.edges().text(edge)};
    });
    for (std::uint32_t rank = 0; rank < edges.size(); ++rank) edges_[edges[rank]] = rank;
  }

  [[nodiscard]] std::uint32_t label(LabelId label) const { return labels_[label]; }
  [[nodiscard]] std::uint32_t edge(std::uint32_t edge) const { return edges_[edge]; }

 private:
  std::vector<std::uint32_t> labels_;
  std::vector<std::uint32_t> edges_;
};

}  // namespace sentei
