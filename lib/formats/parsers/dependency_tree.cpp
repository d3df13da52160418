#include "lib/formats/parsers/dependency_tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

DependencyTree::DependencyTree(std::string_view edges)
    : with_relation_(edges == "both" || edges == "deprel"),
      with_side_(edges == "both" || edges == "side"),
      with_particle_(edges == "particle") {
  if (!with_relation_ && !with_side_ && !with_particle_ && edges != "none") {
    throw UsageError(mention("`edges` is both, deprel, side, particle or none, not ") +
                     excerpt(edges));
  }
}

/// `visit(word)` returns what the word's dependents find in `placed_`. The result is false if the
/// heads form a cycle.
template <class HeadOf, class Visit>
bool DependencyTree::walk_in_preorder(NodeId size, HeadOf head_of, Visit visit) {
  first_child_.assign(size, kNone);
  next_sibling_.resize(size);
  placed_.assign(size, kNone);
  NodeId first_root = kNone;
  for (NodeId word = size; word-- > 0;) {
    const NodeId head = head_of(word);
    next_sibling_[word] = std::exchange(head == kNone ? first_root : first_child_[head], word);
  }

  NodeId reached = 0;
  for (NodeId word = first_root; word != kNone; ++reached) {
    placed_[word] = visit(word);
    if (first_child_[word] != kNone) {
      word = first_child_[word];
      continue;
    }
    while (word != kNone && next_sibling_[word] == kNone) word = head_of(word);
    if (word != kNone) word = next_sibling_[word];
  }
  return reached == size;
}

template <class Visit>
void DependencyTree::walk_nodes(Visit visit) {
  const auto head_of = [this](NodeId word) { return nodes_[word].head; };
  if (!walk_in_preorder(static_cast<NodeId>(nodes_.size()), head_of, visit)) report_cycle();
}

void DependencyTree::bypass_dropped_words(ParsedChunk& parsed) {
  // Each word is given the nearest kept word at or above it. Where there is none, it is given
  // the number of words, as `kNone` means that the walk did not reach it.
  const auto none = static_cast<NodeId>(nodes_.size());
  walk_nodes([&](NodeId word) {
    Node& node = nodes_[word];
    node.dropped = node.dropped || parsed.drops(node.word, position_of(word));
    return !node.dropped ? word : node.head == kNone ? none : placed_[node.head];
  });
  for (Node& node : nodes_) {
    if (node.head != kNone) node.head = placed_[node.head] == none ? kNone : placed_[node.head];
  }
}

EdgeId DependencyTree::intern_edge(ParsedChunk& parsed, std::string_view relation,
                                   bool left_of_head) const {
  if (!with_relation_ && !with_side_ && !with_particle_) return kNoEdge;
  const Side side = left_of_head ? Side::kLeft : Side::kRight;
  return parsed.intern_edge(with_relation_ || with_particle_ ? relation : "",
                            with_side_ ? side : Side::kUnknown);
}

void DependencyTree::add_to(ParsedChunk& parsed) {
  if (parsed.filter().is_active()) bypass_dropped_words(parsed);
  walk_nodes([&](NodeId word) {
    const Node& node = nodes_[word];
    if (node.dropped) return kNone;
    const EdgeId edge = node.head == kNone
                            ? kNoEdge
                            : intern_edge(parsed, with_particle_ ? node.particle : node.word.deprel,
                                          word < node.head);
    const NodeId parent = node.head == kNone ? kNone : placed_[node.head];
    return parsed.add_node(parent, node.word, edge, position_of(word),
                           {node.span.begin, node.span.end, word + 1});
  });
}

void DependencyTree::add_stored(const StoredRecord& record, ParsedChunk& parsed) {
  const Rows words = record.nodes();
  const LabelId* const labels = parsed.label(words);
  const Numbers relations = words.codes(CellId::kDeprel);
  record.require(words.heads().visit([&](auto heads) {
    const auto head_of = [&](NodeId word) { return NodeId{heads[word]} - 1; };
    return walk_in_preorder(words.size(), head_of, [&](NodeId word) {
      const NodeId head = head_of(word);
      if (head == kNone) return parsed.add_labelled_node(kNone, labels, word, kNoEdge, word + 1);
      const EdgeId edge =
          parsed.coded().edge(relations[word], word < head, [&](std::string_view relation) {
            return intern_edge(parsed, relation_as_read(relation, parsed.options()), word < head);
          });
      return parsed.add_labelled_node(placed_[head], labels, word, edge, word + 1);
    });
  }));
}

void DependencyTree::report_cycle() const {
  // A word that no root reaches hangs from a cycle; climbing far enough ends on it.
  auto word = static_cast<NodeId>(std::ranges::find(placed_, kNone) - placed_.begin());
  for (std::size_t step = 0; step < nodes_.size(); ++step) word = nodes_[word].head;
  NodeId first = word;
  for (NodeId at = nodes_[word].head; at != word; at = nodes_[at].head) first = std::min(first, at);
  throw SyntaxError(nodes_[first].line, fmt::format("the heads form a cycle through {}",
                                                    excerpt(nodes_[first].word.form)));
}

}  // namespace sentei
