#include "lib/formats/parsers/graph_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

void GraphRecord::clear() {
  vertices_.clear();
  places_.clear();
  edges_.clear();
}

void GraphRecord::add_vertex(std::string_view id, std::string label, std::string_view at) {
  if (!places_.emplace(id, vertices_.size()).second)
    throw SyntaxError(at, fmt::format("vertex {} is listed twice in one graph", excerpt(id)));
  vertices_.push_back({id, std::move(label)});
}

void GraphRecord::replay(const StoredRecord& record, ParsedChunk& parsed, bool labels_edges) {
  clear();
  const Rows vertices = record.nodes();
  for (Count i = 0; i < vertices.size(); ++i)
    add_vertex(vertices.text(CellId::kId, i), std::string(vertices.text(CellId::kForm, i)), {});
  const Rows edges = record.extras();
  const Numbers sources = edges.heads();
  const Numbers targets = edges.positions();
  for (Count i = 0; i < edges.size(); ++i) {
    record.require(sources[i] > 0 && targets[i] > 0 && targets[i] <= vertices.size());
    add_edge(vertices_[sources[i] - 1].id, vertices_[targets[i] - 1].id,
             std::string(labels_edges ? edges.text(CellId::kDeprel, i) : ""), {},
             edges.marks()[i] != 0);
  }
  add_to(parsed, !record.has(kIsUndirected));
}

void GraphRecord::add_to(ParsedChunk& parsed, bool directed) const {
  const bool numbered = std::ranges::all_of(vertices_, [](const Vertex& vertex) {
    return parse_number<Count>(vertex.id).value_or(kNone) != kNone;
  });
  std::vector<NodeId> nodes;
  for (const auto& [id, label] : vertices_) {
    TextSpan span;
    if (parsed.options().keep_text) {
      parsed.write(std::string(id) + ':', " ");
      span = parsed.write(label);
      if (numbered) span.number = *parse_number<Count>(id);
    }
    const Word word{.form = label};
    const auto position = static_cast<Count>(nodes.size() + 1);
    if (parsed.keeps_rows()) {
      StoredRow row{{label}, 0, position};
      row[CellId::kId] = id;
      parsed.keep(Part::kNodes, row);
    }
    nodes.push_back(parsed.drops(word, position)
                        ? kNone
                        : parsed.add_node(kNone, word, kNoEdge, position, span));
  }

  std::vector<std::tuple<std::size_t, std::size_t, std::string_view, const Edge*>> sorted;
  for (const Edge& edge : edges_) {
    const auto place_of = [&](std::string_view id) {
      const auto found = places_.find(id);
      if (found != places_.end()) return found->second;
      throw SyntaxError(
          edge.at, fmt::format("this edge leads to vertex {}, which the graph lacks", excerpt(id)));
    };
    const std::size_t from = place_of(edge.from);
    const std::size_t to = place_of(edge.to);
    if (from == to)
      throw SyntaxError(
          edge.at, "this edge is a loop, and loops are not mined; fold it into the vertex's label");
    if (parsed.keeps_rows()) {
      StoredRow row{{}, static_cast<Count>(from + 1), static_cast<Count>(to + 1), edge.is_odd};
      row[CellId::kDeprel] = edge.label;
      parsed.keep(Part::kExtras, row);
    } else if (edge.is_odd && parsed.options().direction.empty()) {
      throw SyntaxError(
          edge.at,
          mention(
              "this graph mixes directed and undirected edges; choose `directed` or `undirected`"));
    }
    sorted.emplace_back(from, to, edge.label, &edge);
    if (nodes[from] == kNone || nodes[to] == kNone || parsed.options().view != View::kGraphs)
      continue;
    parsed.add_link({nodes[from], nodes[to],
                     parsed.options().edges == "none"
                         ? kNoEdge
                         : parsed.intern_edge(edge.label, Side::kUnknown)});
  }
  std::ranges::sort(sorted);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const auto& [from, to, label, edge] = sorted[i];
    if (sorted[i - 1] == std::tuple{from, to, label, std::get<3>(sorted[i - 1])})
      throw SyntaxError(edge->at,
                        "this edge repeats an earlier one; parallel edges need different labels");
  }
  parsed.entry().directed = directed;
  parsed.end_record();
}

}  // namespace sentei
