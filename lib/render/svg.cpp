// Lays out each shape of pattern.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/query/phrase.h"
#include "lib/render/canvas.h"
#include "lib/render/drawing.h"
#include "lib/render/stress_layout.h"
#include "lib/render/tree_layout.h"

namespace sentei {
namespace {

double width_of(const PatternOutline::Node& node) { return Canvas::chip_width(node.label); }

bool reads_from_right(const PatternOutline& outline) {
  return std::ranges::any_of(outline.nodes, holds_right_to_left, &PatternOutline::Node::label);
}

/// Items side by side: framed together within an event, and with an arrow between events.
std::vector<Point> lay_out_items(const PatternOutline& outline, Canvas& canvas) {
  constexpr double kMargin = 4;
  constexpr double kArrow = 16;
  const double way = reads_from_right(outline) ? -1 : 1;
  std::vector<Point> centres;
  double x = 0;
  for (std::size_t begin = 0, end = 0; begin < outline.nodes.size(); begin = end) {
    if (begin > 0) {
      canvas.line({way * (x + 3), 0}, {way * (x + kArrow), 0});
      canvas.arrowhead({way * x, 0}, {way * (x + kArrow), 0});
      x += kArrow + 3;
    }
    while (end < outline.nodes.size() && outline.nodes[end].place == outline.nodes[begin].place)
      ++end;
    const double margin = end - begin > 1 ? kMargin : 0;
    const double start = x;
    for (std::size_t i = begin; i < end; ++i) {
      centres.push_back({way * (x + margin + width_of(outline.nodes[i]) / 2), 0});
      x += margin + width_of(outline.nodes[i]);
    }
    x += margin;
    const double left = std::min(way * start, way * x);
    if (margin > 0)
      canvas.frame({left, -Canvas::kHalfChip - margin},
                   {left + x - start, Canvas::kHalfChip + margin});
  }
  return centres;
}

/// The places that a tree's words have if no arcs cross.
std::vector<Count> positions_by_side(const PatternOutline& outline) {
  std::vector<Count> sizes(outline.nodes.size(), 1);
  std::vector<Count> left_sizes(sizes.size());
  for (auto link = outline.links.rbegin(); link != outline.links.rend(); ++link) {
    sizes[link->from] += sizes[link->to];
    if (link->side == Side::kLeft) left_sizes[link->from] += sizes[link->to];
  }
  std::vector<Count> positions{left_sizes[0]};
  std::vector<Count> next_left{0};
  std::vector<Count> next_right{positions[0] + 1};
  for (const PatternOutline::Link& link : outline.links) {
    Count& next = (link.side == Side::kLeft ? next_left : next_right)[link.from];
    const Count start = std::exchange(next, next + sizes[link.to]);
    next_left.push_back(start);
    next_right.push_back(positions.emplace_back(start + left_sizes[link.to]) + 1);
  }
  return positions;
}

std::vector<Point> lay_out_arcs(const PatternOutline& outline, std::span<const Count> positions,
                                Canvas& canvas) {
  constexpr double kLevel = 17;
  constexpr double kHeadOffset = 8;
  std::vector<std::size_t> order(outline.nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t node) { return positions[node]; });
  if (reads_from_right(outline)) std::ranges::reverse(order);

  std::vector<std::size_t> places(order.size());
  std::vector<Point> centres(order.size());
  for (double x = 0; const std::size_t& node : order) {
    places[node] = static_cast<std::size_t>(&node - order.data());
    centres[node].x = x + width_of(outline.nodes[node]) / 2;
    x += width_of(outline.nodes[node]) + Canvas::kChipGap;
  }
  const auto ends = [&](const PatternOutline::Link& link) -> std::pair<std::size_t, std::size_t> {
    return std::minmax(places[link.from], places[link.to]);
  };
  std::vector<PatternOutline::Link> links = outline.links;
  std::ranges::stable_sort(links, {},
                           [&](auto& link) { return ends(link).second - ends(link).first; });
  for (const PatternOutline::Link& link : links) {
    const auto [left, right] = ends(link);
    const double lacking = Canvas::tag_width(link.relation) + 20 + kHeadOffset -
                           (centres[order[right]].x - centres[order[left]].x);
    for (std::size_t place = right; lacking > 0 && place < order.size(); ++place)
      centres[order[place]].x += lacking;
  }
  std::vector<double> heights(order.size());  // Over the gap after each word.
  for (const PatternOutline::Link& link : links) {
    const auto [left, right] = ends(link);
    const std::span gaps = std::span(heights).subspan(left, right - left);
    const double height = std::ranges::max(gaps) + kLevel;
    std::ranges::fill(gaps, height);
    const double to = centres[link.to].x;
    const double from =
        centres[link.from].x + (to > centres[link.from].x ? kHeadOffset : -kHeadOffset);
    canvas.arc({from, -Canvas::kHalfChip}, {to, -Canvas::kHalfChip - 1},
               -Canvas::kHalfChip - height);
    if (outline.shape != PatternOutline::Shape::kGraph)
      canvas.arrowhead({to, -Canvas::kHalfChip - height}, {to, -Canvas::kHalfChip - 1});
    canvas.tag({(from + to) / 2, -Canvas::kHalfChip - height}, link.relation);
  }
  return centres;
}

std::vector<Point> lay_out_graph(const PatternOutline& outline, Canvas& canvas,
                                 std::span<const PatternOutline::Link> matched = {}) {
  // Edges between the same two vertices share a line.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> tags;
  double widest_tag = 0;
  for (const auto& [from, to, relation, side] : outline.links) {
    std::string& tag = tags[std::minmax(from, to)];
    tag += (tag.empty() ? "" : ", ") + spell_edge("", side) + relation;
    widest_tag = std::max(widest_tag, Canvas::tag_width(tag));
  }
  const double unit = width_of(*std::ranges::max_element(outline.nodes, {}, width_of)) +
                      widest_tag + (outline.shape == PatternOutline::Shape::kDigraph ? 26 : 10);
  std::vector<Point> centres = stress_layout(outline);
  for (Point& centre : centres) centre = {centre.x * unit, centre.y * std::min(unit, 64.0)};
  for (const auto& [ends, tag] : tags) {
    const Point a = centres[ends.first];
    const Point b = centres[ends.second];
    const auto joins = [pair = ends](const PatternOutline::Link& link) {
      return pair == decltype(pair)(std::minmax(link.from, link.to));
    };
    canvas.line(a, b, std::ranges::any_of(matched, joins));
    canvas.tag({(a.x + b.x) / 2, (a.y + b.y) / 2}, tag);
  }
  if (outline.shape == PatternOutline::Shape::kGraph) return centres;
  for (const PatternOutline::Link& link : outline.links) {
    const Point from = centres[link.from];
    const Point to = centres[link.to];
    const double inside =
        std::min((width_of(outline.nodes[link.to]) / 2 + 1) / std::abs(from.x - to.x),
                 (Canvas::kHalfChip + 1) / std::abs(from.y - to.y));
    canvas.arrowhead(from, {to.x + inside * (from.x - to.x), to.y + inside * (from.y - to.y)});
  }
  return centres;
}

std::vector<Point> lay_out(const PatternOutline& outline, std::span<const Count> positions,
                           Canvas& canvas) {
  if (outline.links.empty()) return lay_out_items(outline, canvas);
  if (!positions.empty()) return lay_out_arcs(outline, positions, canvas);
  if (outline.shape != PatternOutline::Shape::kTree) return lay_out_graph(outline, canvas);
  if (outline.links[0].side == Side::kUnknown) return lay_out_tree(outline, canvas);
  return lay_out_arcs(outline, positions_by_side(outline), canvas);
}

}  // namespace

std::string to_svg(const PatternOutline& outline, Layers layers, std::span<const Count> positions) {
  Canvas canvas;
  const std::vector<Point> centres = lay_out(outline, positions, canvas);
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const PatternOutline::Node& node = outline.nodes[i];
    canvas.chip(centres[i], node.label, is_lexical(layers[node.layer]) ? kWordTone : kCategoryTone);
  }
  return canvas.svg(outline.text);
}

std::string to_svg_around(const PatternOutline& graph, const PatternOutline& pattern) {
  Canvas canvas;
  const std::vector<Point> centres = graph.links.empty()
                                         ? lay_out_items(graph, canvas)
                                         : lay_out_graph(graph, canvas, pattern.links);
  for (std::size_t i = 0; i < centres.size(); ++i)
    canvas.chip(centres[i], graph.nodes[i].label,
                i < pattern.nodes.size() ? kMatchedTone : kAroundTone);
  return canvas.svg(graph.text);
}

}  // namespace sentei
