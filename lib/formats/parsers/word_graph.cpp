#include "lib/formats/parsers/word_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

bool WordGraph::is_annotated() const {
  // CoNLL-X has a bare head in this column.
  return std::ranges::any_of(vertices_,
                             [](const Vertex& vertex) { return holds(vertex.deps, ":"); });
}

void WordGraph::add_to(ParsedChunk& parsed, DependencyTree& tree) const {
  tree.bypass_dropped_words(parsed);
  std::vector<NodeId> nodes;
  std::vector<std::size_t> places_of_words;
  std::map<std::string_view, std::size_t> places;
  TextSpan span{0, 0, 0};
  for (const Vertex& vertex : vertices_) {
    places[vertex.id] = nodes.size();
    const bool empty = vertex.word == kNone;
    if (!empty) places_of_words.push_back(nodes.size());
    span = empty ? TextSpan{span.end, span.end, span.number}
                 : TextSpan{tree.nodes()[vertex.word].span.begin,
                            tree.nodes()[vertex.word].span.end, vertex.word + 1};
    const auto position = static_cast<Count>(nodes.size() + 1);
    const bool dropped =
        empty ? parsed.drops(vertex.fields, position) : tree.nodes()[vertex.word].dropped;
    nodes.push_back(dropped ? kNone
                            : parsed.add_node(kNone, vertex.fields, kNoEdge, position, span));
  }

  for (std::size_t own = 0; own < vertices_.size(); ++own) {
    const Vertex& vertex = vertices_[own];
    for (std::string_view rest = vertex.deps; !rest.empty() && rest != "_";) {
      std::string_view relation = take_until(rest, '|');
      const std::string_view head_id = take_until(relation, ':');
      if (head_id == "0") continue;
      const auto found = places.find(head_id);
      if (found == places.end() || found->second == own) {
        throw SyntaxError(vertex.line, fmt::format("DEPS gives {} the head {}, which is {}",
                                                   excerpt(vertex.fields.form), excerpt(head_id),
                                                   found == places.end() ? "no word of the sentence"
                                                                         : "itself: a loop"));
      }
      std::size_t head = found->second;
      if (const NodeId word = vertices_[head].word;
          nodes[head] == kNone && word != kNone && tree.nodes()[word].head != kNone)
        head = places_of_words[tree.nodes()[word].head];
      if (nodes[head] == kNone || nodes[own] == kNone || head == own) continue;
      relation = relation_as_read(relation, parsed.options());
      parsed.add_link({nodes[head], nodes[own], tree.intern_edge(parsed, relation, own < head)});
    }
  }
}

}  // namespace sentei
