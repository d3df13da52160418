#include "lib/render/mapping_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/render/canvas.h"
#include "lib/render/markup.h"
#include "lib/render/tree_layout.h"

namespace sentei {
namespace {

constexpr Tone kKeptTone{"kept", "#eeeeee"};
constexpr Tone kRenamedTone{"renamed", "#fbe5a0"};
constexpr Tone kDeletedTone{"deleted", "#f8c4bf"};
constexpr Tone kInsertedTone{"inserted", "#a9dcb0"};

/// Each node shows its number, and the number of its partner if it has one.
std::string draw_side(const DrawnTree& tree, const DrawnTree& other,
                      std::span<const Count> partners, const Tone& unpaired) {
  PatternOutline outline{PatternOutline::Shape::kTree};
  for (Count node = 0; node < tree.labels.size(); ++node) {
    outline.nodes.push_back({fmt::format(
        "{}{} {}", node + 1, partners[node] == kNone ? "" : fmt::format("↔{}", partners[node] + 1),
        tree.labels[node])});
    if (node > 0) outline.links.push_back({tree.parents[node], node});
  }
  Canvas canvas;
  const std::vector<Point> centres = lay_out_tree(outline, canvas);
  for (Count node = 0; node < centres.size(); ++node) {
    const Count partner = partners[node];
    canvas.chip(centres[node], outline.nodes[node].label,
                partner == kNone                             ? unpaired
                : tree.labels[node] == other.labels[partner] ? kKeptTone
                                                             : kRenamedTone);
  }
  return fmt::format(R"(<figure><figcaption dir="auto"><cite><bdi>{}</bdi></cite> {}</figcaption>)"
                     R"(<div class="drawing">{}</div></figure>)",
                     escaped(tree.id), escaped(tree.text), canvas.svg("Tree " + tree.id));
}

}  // namespace

std::string mapping_page_start(const PageHeader& header, const Forest& trees) {
  constexpr NodeId kSampleNodes = 1000;
  std::string sample;
  for (NodeId node = 0; node < std::min(trees.node_count(), kSampleNodes); ++node)
    sample += trees.labels().text(trees.label(node));
  return page_start(
      header,
      R"(<p>Nodes are <mark class="renamed">renamed</mark>, <mark class="deleted">deleted</mark> )"
      R"(or <mark class="inserted">inserted</mark>. Each shows its number in preorder and, )"
      "after ↔, that of its partner in the other tree.</p>",
      "mappings", sample);
}

std::string mapping_section(const DrawnTree& left, const DrawnTree& right,
                            std::span<const Count> mapping, double distance,
                            std::span<const std::string> script) {
  std::vector<Count> back(right.labels.size(), kNone);
  for (Count node = 0; node < mapping.size(); ++node) {
    if (mapping[node] != kNone) back[mapping[node]] = node;
  }
  std::string html = fmt::format(
      R"(<section><h2 lang="en">Distance {:.6g}</h2><div class="pair">{}{}</div><ol>)", distance,
      draw_side(left, right, mapping, kDeletedTone), draw_side(right, left, back, kInsertedTone));
  for (const std::string& edit : script) html += "<li>" + escaped(edit) + "</li>";
  return html + "</ol></section>\n";
}

}  // namespace sentei
