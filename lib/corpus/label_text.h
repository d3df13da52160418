#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/forest.h"

namespace sentei {

/// A name as pattern text spells it: bare if that is unambiguous, and otherwise a JSON string.
[[nodiscard]] std::string spell(std::string_view name);

/// `lemma=`, or nothing if there is one layer.
[[nodiscard]] std::string layer_prefix(std::span<const std::string> layers, std::size_t layer);

/// `take`, or with layers `lemma=take`.
[[nodiscard]] std::string spell_label(const Forest& forest, LabelId label);

/// `<nsubj`, `<` or `nsubj`; empty for `kNoEdge`.
[[nodiscard]] std::string spell_edge(const Forest& forest, EdgeId edge);
[[nodiscard]] std::string spell_edge(std::string_view relation, Side side);

/// `take` for `lemma=take`, if there are several layers and this one is `lemma`.
[[nodiscard]] std::string_view without_layer(const std::vector<std::string>& layers,
                                             std::size_t layer, std::string_view name);

/// The labels that a user means by `take`, `"take"` or `lemma=take`. A bare name is on any layer.
[[nodiscard]] std::vector<LabelId> find_labels(const Forest& forest, std::string_view name);
[[nodiscard]] std::vector<LabelId> find_labels(const Forest& forest,
                                               const std::vector<std::string>& names);

}  // namespace sentei
