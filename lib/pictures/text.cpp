#include <vector>

#include "lib/corpus/label_text.h"
#include "lib/pictures/drawing.h"

namespace sentei {

std::string to_text(const Diagram& diagram, Layers layers) {
  if (diagram.shape != Diagram::Shape::kTree) return diagram.text + '\n';
  std::vector<std::uint32_t> last_children(diagram.nodes.size());
  for (const Diagram::Link& link : diagram.links) last_children[link.from] = link.to;

  const auto label = [&](const Diagram::Node& node) {
    return layer_prefix(layers, node.layer) + spell(node.label) + '\n';
  };
  std::string text = label(diagram.nodes[0]);
  std::vector<bool> has_more;  // By depth: whether a later sibling follows.
  for (const auto& [from, to, relation, side] : diagram.links) {
    has_more.resize(diagram.nodes[from].place);
    for (const bool more : has_more) text += more ? "│  " : "   ";
    has_more.push_back(to != last_children[from]);
    const std::string edge = spell_edge(relation, side);
    text += (has_more.back() ? "├─ " : "└─ ") + edge + (edge.empty() ? "" : " ") +
            label(diagram.nodes[to]);
  }
  return text;
}

}  // namespace sentei
