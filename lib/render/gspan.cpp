#include <fmt/format.h>

#include "lib/corpus/label_text.h"
#include "lib/render/drawing.h"

namespace sentei {

std::string to_gspan(const PatternOutline& outline, Layers layers, std::size_t number,
                     std::uint64_t support) {
  std::string text = fmt::format("t # {} * {}\n", number, support);
  for (std::size_t vertex = 0; const PatternOutline::Node& node : outline.nodes)
    text +=
        fmt::format("v {} {}\n", vertex++, spell(layer_prefix(layers, node.layer) + node.label));
  for (const auto& [from, to, relation, side] : outline.links) {
    const std::string label = spell_edge(relation, side);
    text += fmt::format("e {} {} {}\n", from, to, label.empty() ? "0" : label);
  }
  return text + '\n';
}

}  // namespace sentei
