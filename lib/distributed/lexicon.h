#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/corpus/forest_builder.h"
#include "lib/query/bound_pattern.h"

namespace sentei {

/// The labels that matter in a corpus in parts, with the numbers on which all parts agree.
struct Lexicon {
  using Name = std::pair<Vocabulary::Tag, std::string>;

  std::vector<std::string> layers;
  std::vector<Name> labels;  ///< Commonest first.
  std::vector<Name> edges;

  /// An empty one that knows these labels.
  [[nodiscard]] ForestBuilder builder(bool keeps_text = false) const;

  /// Unpacks a part with these numbers. Its other labels come after them.
  [[nodiscard]] Forest unpack(std::string_view part, bool keeps_text = false) const;

  /// One record in which each label occurs, so that a space over it can spell any pattern. Each of
  /// `graphs` is one more, as a space can order only the edges that it has met.
  [[nodiscard]] Forest forest(std::span<const BoundPattern> graphs = {},
                              bool directed = true) const;

  static auto fields(auto& self) { return std::tie(self.layers, self.labels, self.edges); }
};

}  // namespace sentei
