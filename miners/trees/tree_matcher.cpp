#include "miners/trees/tree_matcher.h"

#include <fmt/core.h>
#include <algorithm>

#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "miners/trees/tree_space.h"

namespace sentei {
namespace {

bool has_links(const Forest& forest) {
  return std::ranges::any_of(NodeRange(0, forest.node_count()),
                             [&](NodeId node) { return forest.parent(node) != kNone; });
}

/// Reads what follows a '(': an edge label if there is one, and the node's label.
void read_node(PatternReader& reader, const Forest& forest, std::uint32_t depth) {
  const Side side = reader.take('<')   ? Side::kLeft
                    : reader.take('>') ? Side::kRight
                                       : Side::kUnknown;
  PatternReader::Name label = reader.take_name();
  std::string relation;
  if (reader.at_name()) {
    relation = to_composed(label.bare + label.quoted);
    label = reader.take_name();
  }
  const std::uint32_t edge = forest.edges().find(relation, static_cast<Vocabulary::Tag>(side));
  const bool has_edges = forest.edges().size() > 1;
  const bool penn_style = side == Side::kUnknown && !relation.empty() && (depth == 0 || !has_edges);
  if (penn_style) {
    const std::string advice =
        fmt::format("every node has its own brackets, words too: write ({} ({}))", spell(relation),
                    spell(label.bare + label.quoted));
    // A dependency corpus of one-word sentences has no edges either, and there this is no mistake.
    depth == 0 || has_links(forest) ? reader.fail(advice) : reader.obstruct(advice);
  } else if (depth == 0 && edge != kNoEdge) {
    reader.fail("the root has no edge label");
  } else if (depth > 0 && !has_edges && edge != kNoEdge) {
    reader.obstruct("the corpus has no edge labels");
  } else if (depth > 0 && has_edges && (edge == kNone || edge == kNoEdge)) {
    reader.obstruct(fmt::format(
        "an edge label is missing or unknown; they look like {}, and --edges none leaves them out",
        spell_edge(forest, 1)));
  }
  reader.add(label, depth, edge);
}

}  // namespace

TreeMatcher::TreeMatcher(const TreeSpace& space)
    : space_(space), embeddings_(space.forest(), space.index()) {}

ParsedPattern TreeMatcher::parse(const Forest& forest, std::string_view text) {
  PatternReader reader(forest, text);
  reader.expect('(');
  read_node(reader, forest, 0);
  for (std::uint32_t open = 1; open > 0;) {
    if (reader.take('(')) {
      read_node(reader, forest, open++);
    } else {
      reader.expect(')');
      --open;
    }
  }
  return reader.finish(/*places_are_sets=*/false);
}

void TreeMatcher::locate(std::span<const Step> steps, RecordId record, std::vector<NodeId>& words) {
  const Forest& forest = space_.forest();
  const TreeIndex& index = space_.index();
  embeddings_.set_pattern(steps);
  for (const Slot root : forest.nodes(record)) {
    if (!forest.has_label(index.node(root), steps[0].label) || !embeddings_.embed_at_root(root))
      continue;
    const std::span<const Slot> slots = embeddings_.leftmost();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const NodeId node = index.node(slots[i]);
      const bool is_leaf = i + 1 == steps.size() || steps[i + 1].place <= steps[i].place;
      const Count span = is_leaf && forest.position(node) == 0 ? forest.subtree_size(node) : 1;
      for (const NodeId word : NodeRange(node, node + span)) {
        if (forest.position(word) > 0) words.push_back(word);
      }
    }
  }
}

}  // namespace sentei
