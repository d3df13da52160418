#include "lib/formats/dependency_tree.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

DependencyTree::DependencyTree(std::string_view edges)
    : with_relation_(edges == "both" || edges == "deprel"),
      with_side_(edges == "both" || edges == "side") {
  if (!with_relation_ && !with_side_ && edges != "none") {
    throw UsageError("--edges is both, deprel, side or none, not " + excerpt(edges));
  }
}

void DependencyTree::add_to(Shard& shard) {
  const auto size = static_cast<NodeId>(nodes_.size());
  first_child_.assign(size, kNone);
  next_sibling_.resize(size);
  placed_.assign(size, kNone);
  NodeId first_root = kNone;
  for (NodeId word = size; word-- > 0;) {
    const NodeId head = nodes_[word].head;
    next_sibling_[word] = std::exchange(head == kNone ? first_root : first_child_[head], word);
  }

  NodeId reached = 0;
  for (NodeId word = first_root; word != kNone; ++reached) {
    const Node& node = nodes_[word];
    EdgeId edge = kNoEdge;
    if (node.head != kNone && (with_relation_ || with_side_)) {
      const Side side = word < node.head ? Side::kLeft : Side::kRight;
      edge = shard.intern_edge(with_relation_ ? node.word.deprel : "",
                               with_side_ ? side : Side::kUnknown);
    }
    const NodeId parent = node.head == kNone ? kNone : placed_[node.head];
    placed_[word] = shard.add_node(parent, node.word, edge, word + 1, node.span);

    if (first_child_[word] != kNone) {
      word = first_child_[word];
      continue;
    }
    while (word != kNone && next_sibling_[word] == kNone) word = nodes_[word].head;
    if (word != kNone) word = next_sibling_[word];
  }
  if (reached < size) report_cycle();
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
