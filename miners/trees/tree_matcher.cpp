#include "miners/trees/tree_matcher.h"

#include <fmt/format.h>
#include <algorithm>

#include "lib/base/mention.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"

namespace sentei {
namespace {

bool has_links(const Forest& forest) {
  return std::ranges::any_of(NodeRange(0, forest.node_count()),
                             [&](NodeId node) { return forest.parent(node) != kNone; });
}

std::string penn_advice(const std::string& tag, const std::string& word) {
  return fmt::format("every node has its own brackets, words too: write ({} ({}))", spell(tag),
                     spell(word));
}

/// Reads what follows a '(': an edge label if there is one, and the node's label.
void read_node(PatternReader& reader, std::vector<std::uint32_t>& open) {
  const Side side = reader.take_side();
  PatternReader::Name label = reader.take_name();
  std::string relation;
  if (reader.at_name()) relation = std::exchange(label, reader.take_name()).whole();
  if (open.empty() && side != Side::kUnknown) reader.fail("the root has no edge label");
  if (open.empty() && !relation.empty()) reader.fail(penn_advice(relation, label.whole()));
  const std::uint32_t node = reader.add_node(label, static_cast<std::uint32_t>(open.size()));
  if (!open.empty()) reader.outline().links.push_back({open.back(), node, relation, side});
  open.push_back(node);
}

}  // namespace

TreeMatcher::TreeMatcher(const IndexedForest<TreeIndex>& indexed)
    : indexed_(indexed), embeddings_(indexed.forest(), indexed.index()) {}

PatternOutline TreeMatcher::parse(Layers layers, std::string_view text) {
  PatternReader reader(PatternOutline::Shape::kTree, layers, text);
  reader.expect('(');
  std::vector<std::uint32_t> open;
  read_node(reader, open);
  while (!open.empty()) {
    if (reader.take('(')) {
      read_node(reader, open);
    } else {
      reader.expect(')');
      open.pop_back();
    }
  }
  return reader.finish();
}

BoundPattern TreeMatcher::bind(const Forest& forest, const PatternOutline& outline) {
  BoundPattern pattern(forest, outline);
  const bool has_edges = forest.edges().size() > 1;
  for (const auto& [from, to, relation, side] : outline.links) {
    const std::uint32_t edge = pattern.steps[to].edge =
        forest.edges().find(relation, static_cast<Vocabulary::Tag>(side));
    if (!has_edges && side == Side::kUnknown && !relation.empty()) {
      const std::string advice = penn_advice(relation, outline.nodes[to].label);
      // A dependency corpus of one-word sentences has no edges either, and there this is no
      // mistake.
      if (has_links(forest)) throw PatternError(outline.text, advice);
      pattern.obstruct(advice);
    } else if (!has_edges && edge != kNoEdge) {
      pattern.obstruct("the corpus has no edge labels, or was read without them");
    } else if (has_edges && (edge == kNone || edge == kNoEdge)) {
      pattern.obstruct(
          mention("an edge label is missing or unknown; they look like {}, and `edges` none "
                  "leaves them out",
                  spell_edge(forest, 1)));
    }
  }
  return pattern;
}

bool TreeMatcher::shrink(BoundPattern& pattern, std::size_t node, bool is_embedded) {
  std::vector<Step>& steps = pattern.steps;
  const auto own = steps.begin() + static_cast<std::ptrdiff_t>(node);
  const auto end = std::find_if(own + 1, steps.end(),
                                [&](const Step& step) { return step.place <= own->place; });
  if (node == 0 ? std::ranges::count(steps, 1U, &Step::place) > 1 : own + 1 < end && !is_embedded)
    return false;
  for (Step& below : std::span(own + 1, end)) --below.place;
  steps.erase(own);
  steps[0].edge = kNoEdge;
  return true;
}

std::vector<Match> TreeMatcher::locate(std::span<const Step> steps, RecordId record) {
  const Forest& forest = indexed_.forest();
  const TreeIndex& index = indexed_.index();
  embeddings_.set_pattern(steps);
  std::vector<Match> matches;
  for (const Slot root : forest.nodes(record)) {
    if (!forest.has_label(index.node(root), steps[0].label) || !embeddings_.embed_at_root(root))
      continue;
    Match& match = matches.emplace_back();
    for (const Slot slot : embeddings_.leftmost()) match.push_back(index.node(slot));
  }
  // The order of slots depends on which labels are frequent.
  std::ranges::sort(matches);
  return matches;
}

}  // namespace sentei
