#include "miners/itemsets/itemset_matcher.h"

#include <algorithm>

#include "miners/itemsets/itemset_space.h"

namespace sentei {

ParsedPattern ItemsetMatcher::parse(const Forest& forest, std::string_view text) {
  PatternReader reader(forest, text);
  reader.expect('{');
  do {
    reader.add(reader.take_name(), 0);
  } while (reader.at_name());
  reader.expect('}');
  return reader.finish(/*places_are_sets=*/true);
}

void ItemsetMatcher::order(std::vector<Step>& steps) const {
  std::ranges::sort(steps, std::greater(),
                    [&](const Step& step) { return space_.alphabet().rank(step.label); });
}

void ItemsetMatcher::locate(std::span<const Step> steps, RecordId record,
                            std::vector<NodeId>& words) const {
  const Forest& forest = space_.forest();
  for (const NodeId node : forest.nodes(record)) {
    const auto is_item = [&](const Step& step) { return forest.has_label(node, step.label); };
    if (forest.position(node) > 0 && std::ranges::any_of(steps, is_item)) words.push_back(node);
  }
}

}  // namespace sentei
