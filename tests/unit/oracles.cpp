#include "tests/unit/oracles.h"

#include <functional>

namespace sentei::test {
namespace {

struct Choice {
  NodeId node;
  std::size_t layer;
};

/// Calls `visit` with every non-empty choice among `nodes`, in their order.
void for_each_choice(const std::vector<NodeId>& nodes, std::size_t layers,
                     const std::function<void(const std::vector<Choice>&)>& visit) {
  std::vector<std::size_t> digits(nodes.size());
  while (true) {
    std::size_t place = 0;
    while (place < digits.size() && ++digits[place] > layers) digits[place++] = 0;
    if (place == digits.size()) return;
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (digits[i] > 0) choices.push_back({nodes[i], digits[i] - 1});
    }
    visit(choices);
  }
}

std::vector<NodeId> nodes_of(const Forest& forest, RecordId record) {
  std::vector<NodeId> nodes;
  for (const NodeId node : forest.nodes(record)) nodes.push_back(node);
  return nodes;
}

void note(Census& census, const std::string& text, std::size_t size, RecordId record,
          NodeId start) {
  Known& known = census[text];
  known.size = size;
  known.records.insert(record);
  known.starts.insert(start);
}

}  // namespace

Census all_subtrees(const Forest& forest) {
  Census census;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    for_each_choice(nodes_of(forest, record), forest.layer_count(), [&](const auto& choices) {
      std::string text;
      std::vector<NodeId> open;
      for (const auto& [node, layer] : choices) {
        if (text.empty()) {
          text = "(";
        } else {
          for (; !open.empty() && open.back() != forest.parent(node); open.pop_back()) text += ')';
          if (open.empty()) return;  // Not connected.
          text += " (";
          if (forest.edge(node) != kNoEdge)
            text.append(forest.edges().text(forest.edge(node))) += ' ';
        }
        text += plain_label(forest, node, layer);
        open.push_back(node);
      }
      note(census, text.append(open.size(), ')'), choices.size(), record, choices[0].node);
    });
  }
  return census;
}

}  // namespace sentei::test
