#include "lib/render/tree_layout.h"

#include <algorithm>

namespace sentei {

std::vector<Point> lay_out_tree(const PatternOutline& outline, Canvas& canvas) {
  const std::size_t size = outline.nodes.size();
  const bool tagged =
      std::ranges::any_of(outline.links, [](auto& link) { return !link.relation.empty(); });
  const double level = tagged ? 62 : 42;
  std::vector<double> below(size);
  std::vector<double> columns(size);
  for (std::size_t i = size; i-- > 0;) {
    const double tag = i == 0 ? 0 : 1.4 * Canvas::tag_width(outline.links[i - 1].relation);
    columns[i] =
        std::max({below[i], Canvas::chip_width(outline.nodes[i].label) + Canvas::kChipGap, tag});
    if (i > 0) below[outline.links[i - 1].from] += columns[i];
  }
  std::vector<Point> centres(size);
  for (const PatternOutline::Link& link : outline.links) {
    const Point parent = centres[link.from];
    // From here `below` is twice the distance from the parent back to its first free column.
    const Point child{parent.x - below[link.from] / 2 + columns[link.to] / 2, parent.y + level};
    below[link.from] -= 2 * columns[link.to];
    centres[link.to] = child;
    canvas.line({parent.x, parent.y + Canvas::kHalfChip}, {child.x, child.y - Canvas::kHalfChip});
    canvas.tag({0.3 * parent.x + 0.7 * child.x,
                child.y - Canvas::kHalfChip - 0.3 * (level - 2 * Canvas::kHalfChip)},
               link.relation);
  }
  return centres;
}

}  // namespace sentei
