#include "miners/graphs/graph_matcher.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <set>
#include <tuple>

#include "lib/base/mention.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"

namespace sentei {
namespace {

/// Reads what follows a '(' past the first: an edge, and its far end.
void read_edge(PatternReader& reader, std::vector<std::uint32_t>& open) {
  const auto* const connector =
      std::ranges::find_if(kConnectors, [&](auto mark) { return reader.take(mark); });
  if (connector == kConnectors.end())
    reader.fail("each edge starts with --, -> or <-, as in (C (-- 1 O))");
  PatternOutline& outline = reader.outline();
  const auto shape =
      *connector == "--" ? PatternOutline::Shape::kGraph : PatternOutline::Shape::kDigraph;
  if (!outline.links.empty() && outline.shape != shape)
    reader.fail("it mixes directed and undirected edges");
  outline.shape = shape;

  PatternOutline::Link link{open.back(), 0, "", reader.take_side()};
  std::vector<PatternReader::Name> names;
  while (names.size() < 2 && reader.at_name()) names.push_back(reader.take_name());
  if (names.size() < 2 && reader.take('{')) {
    link.to = parse_number<std::uint32_t>(reader.take_name().bare).value_or(kNone);
    if (link.to >= outline.nodes.size() || link.to == link.from)
      reader.fail("a number in braces names another vertex that came before, counted from 0");
    reader.expect('}');
    reader.expect(')');
  } else {
    link.to =
        open.emplace_back(reader.add_node(names.empty() ? reader.take_name() : names.back(), 0));
    names.pop_back();
  }
  if (!names.empty()) link.relation = names[0].whole();
  if (*connector == "<-") std::swap(link.from, link.to);
  outline.links.push_back(link);
}

}  // namespace

Match match_from(const GraphIndex& index, const Forest& forest,
                 std::span<const DfsCode::Edge> edges, NodeId start) {
  if (!forest.has_label(start, index.triple(edges[0].code).from)) return {};
  Match match{start};
  std::vector<std::size_t> tried(edges.size() + 1);
  for (std::size_t at = 0; at < edges.size();) {
    const DfsCode::Edge edge = edges[at];
    const auto arcs =
        index.arcs(match[edge.from], forest.labels().tag(index.triple(edge.code).from));
    const auto is_taken = [&](NodeId vertex) {
      return std::ranges::find(match, vertex) != match.end();
    };
    const auto next =
        std::ranges::find_if(arcs.subspan(tried[at]), [&](const GraphIndex::Arc& arc) {
          if (arc.code != edge.code) return false;
          if (edge.is_backward()) return arc.vertex == match[edge.to];
          const NodeId twin = index.earlier_twin(match[edge.from], arc.vertex);
          return !is_taken(arc.vertex) && (twin == kNone || is_taken(twin));
        });
    if (next != arcs.end()) {
      if (!edge.is_backward()) match.push_back(next->vertex);
      tried[at] = static_cast<std::size_t>(next - arcs.begin()) + 1;
      tried[++at] = 0;
    } else if (at-- == 0) {
      return {};
    } else if (!edges[at].is_backward()) {
      match.pop_back();
    }
  }
  return match;
}

PatternOutline GraphMatcher::parse(Layers layers, std::string_view text) {
  PatternReader reader(PatternOutline::Shape::kGraph, layers, text);
  reader.expect('(');
  for (std::vector<std::uint32_t> open{reader.add_node(reader.take_name(), 0)}; !open.empty();) {
    if (reader.take('(')) {
      read_edge(reader, open);
    } else {
      reader.expect(')');
      open.pop_back();
    }
  }
  const PatternOutline& outline = reader.outline();
  if (outline.links.empty()) reader.fail("a graph pattern has at least one edge");
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string_view, Side>> edges;
  for (const auto& [from, to, relation, side] : outline.links) {
    const bool flipped = outline.shape == PatternOutline::Shape::kGraph && to < from;
    if (!edges.emplace(flipped ? to : from, flipped ? from : to, relation, side).second)
      reader.fail("an edge is given twice");
  }
  return reader.finish();
}

BoundPattern GraphMatcher::bind(const Forest& forest, const PatternOutline& outline) {
  BoundPattern pattern(forest, outline);
  if (forest.is_directed() != (outline.shape == PatternOutline::Shape::kDigraph)) {
    pattern.obstruct(forest.is_directed()
                         ? mention("the input is directed; write -> or <-, or add `undirected`")
                         : mention("the input is undirected; write --, or add `directed`"));
  }
  for (const auto& [from, to, relation, side] : outline.links) {
    const std::uint32_t edge = forest.edges().find(relation, static_cast<Vocabulary::Tag>(side));
    if (edge == kNone)
      pattern.obstruct(
          "the input has no edge label " + excerpt(spell_edge(relation, side)) +
          (forest.edges().size() > 1 ? "; they look like " + spell_edge(forest, 1) : ""));
    if (edge == kNoEdge && forest.edges().size() > 1 &&
        std::ranges::count(forest.links(), kNoEdge, &Link::edge) == 0)
      pattern.obstruct("an edge has no label; they look like " + spell_edge(forest, 1) +
                       mention(", and `edges` none leaves them out"));
    pattern.links.push_back({from, to, static_cast<EdgeId>(edge)});
  }
  return pattern;
}

void GraphMatcher::order(BoundPattern& pattern) const {
  const GraphIndex& index = indexed_.index();
  const std::vector<Step> vertices = std::exchange(pattern.steps, {});
  const Heading heading = indexed_.forest().is_directed() ? Heading::kOut : Heading::kUndirected;
  std::vector<DfsCode::Edge> edges;
  for (const auto [from, to, edge] : pattern.links) {
    edges.push_back(
        {from, to, index.code({vertices[from].label, edge, heading, vertices[to].label})});
    if (edges.back().code == kNone) return;  // No steps, which match nothing.
  }
  for (const DfsCode::Edge edge : DfsCode::least(index, edges)) {
    const Triple& triple = index.triple(edge.code);
    const std::uint32_t place = pattern.steps.empty() ? triple.from : std::min(edge.from, edge.to);
    pattern.steps.push_back(
        GraphStep::make(triple.to, place, triple.edge, triple.heading, edge.is_backward()));
  }
}

bool GraphMatcher::shrink(BoundPattern& pattern, std::size_t edge) {
  std::vector<Link>& links = pattern.links;
  links.erase(links.begin() + static_cast<std::ptrdiff_t>(edge));
  boost::disjoint_sets_with_storage<> components(pattern.steps.size());
  for (const Link& link : links) components.union_set(link.from, link.to);
  const std::size_t first = components.find_set(links[0].from);
  if (std::ranges::any_of(links,
                          [&](Link link) { return components.find_set(link.from) != first; }))
    return false;

  // A vertex that is left without an edge goes too.
  for (NodeId vertex = 0; vertex < pattern.steps.size(); ++vertex) {
    if (components.find_set(vertex) == first) continue;
    pattern.steps.erase(pattern.steps.begin() + vertex);
    for (Link& link : links) {
      link.from -= link.from > vertex ? 1 : 0;
      link.to -= link.to > vertex ? 1 : 0;
    }
    break;
  }
  return true;
}

std::vector<Match> GraphMatcher::locate(std::span<const Step> steps, RecordId record) {
  const GraphIndex& index = indexed_.index();
  const Forest& forest = indexed_.forest();
  const std::vector<LabelId> labels = GraphStep::labels(steps);
  std::vector<DfsCode::Edge> edges;
  for (std::uint32_t newest = 0; const Step& step : steps) {
    const bool backward = GraphStep::is_backward(step);
    const std::uint32_t from = backward || edges.empty() ? newest : step.place;
    edges.push_back(
        {from, backward ? step.place : ++newest,
         index.code({labels[from], GraphStep::edge(step), GraphStep::heading(step), step.label})});
  }
  std::vector<Match> matches;
  for (const NodeId vertex : forest.nodes(record)) {
    if (Match match = match_from(index, forest, edges, vertex); !match.empty())
      matches.push_back(std::move(match));
  }
  return matches;
}

}  // namespace sentei
