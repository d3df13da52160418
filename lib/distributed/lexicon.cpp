#include "lib/distributed/lexicon.h"

#include <array>

#include "lib/corpus/packed_forest.h"

namespace sentei {

ForestBuilder Lexicon::builder(bool keeps_text) const {
  ForestBuilder own(layers, keeps_text);
  for (const auto& [layer, text] : labels) own.intern_label(text, layer);
  for (const auto& [side, text] : edges) own.intern_edge(text, Side{side});
  return own;
}

Forest Lexicon::unpack(std::string_view part, bool keeps_text) const {
  ForestBuilder builder = this->builder(keeps_text);
  unpack_records(part, builder);
  return std::move(builder).finish();
}

Forest Lexicon::forest(std::span<const BoundPattern> graphs, bool directed) const {
  ForestBuilder builder = this->builder();
  builder.set_directed(directed);
  // A node needs a label on every layer, and some layer may have none that matters.
  std::array<LabelId, kMaxLayers> own{};
  for (std::size_t layer = 0; layer < layers.size(); ++layer)
    own[layer] = builder.intern_label("", layer);
  const auto add_node = [&](LabelId label) {
    own[labels[label].first] = label;
    builder.add_node(kNone, own.data(), kNoEdge, 1);
  };
  for (LabelId label = 0; label < labels.size(); ++label) add_node(label);
  builder.end_record({});

  for (const BoundPattern& graph : graphs) {
    const NodeId first = builder.forest().node_count();
    for (const Step& vertex : graph.steps) add_node(vertex.label);
    for (const auto [from, to, edge] : graph.links)
      builder.add_link({first + from, first + to, edge});
    builder.end_record({});
  }
  return std::move(builder).finish();
}

}  // namespace sentei
