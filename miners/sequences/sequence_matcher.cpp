#include "miners/sequences/sequence_matcher.h"

#include <algorithm>

#include "miners/sequences/sequence_space.h"

namespace sentei {

SequenceMatcher::SequenceMatcher(const SequenceSpace& space)
    : space_(space), alignments_(space.index(), space.alphabet()) {}

ParsedPattern SequenceMatcher::parse(const Forest& forest, std::string_view text) {
  PatternReader reader(forest, text);
  reader.expect('<');
  std::uint32_t event = 0;
  do {
    const bool braces = reader.take('{');
    do {
      reader.add(reader.take_name(), event);
    } while (braces && reader.at_name());
    if (braces) reader.expect('}');
    ++event;
  } while (!reader.take('>'));
  return reader.finish(/*places_are_sets=*/true);
}

void SequenceMatcher::order(std::vector<Step>& steps) const {
  std::ranges::sort(steps, {}, [&](const Step& step) {
    return std::pair{step.place, space_.alphabet().rank(step.label)};
  });
}

void SequenceMatcher::locate(std::span<const Step> steps, RecordId record,
                             std::vector<NodeId>& words) {
  alignments_.set_pattern(steps);
  alignments_.set_records({&record, 1});
  const std::size_t elements = alignments_.element_count();
  std::vector<std::vector<Event>> usable(elements);
  for (std::size_t i = 0; i < elements; ++i) {
    alignments_.for_each_between(0, i, i + 1, [&](Event event) {
      if (alignments_.matches(i, event)) usable[i].push_back(event);
    });
  }
  // From a usable event, the next usable one for the next element is always within reach.
  std::vector<std::pair<Count, LabelId>> matched;
  for (Event from = 0; from <= usable[0].back();) {
    for (std::size_t i = 0; i < elements; ++i) {
      const Event event = *std::ranges::lower_bound(usable[i], from);
      from = event + 1;
      for (const SequenceIndex::Item item : alignments_.element(i)) {
        matched.emplace_back(space_.index().position(event), space_.alphabet().labels()[item]);
      }
    }
  }
  std::ranges::sort(matched);
  const Forest& forest = space_.forest();
  for (const NodeId node : forest.nodes(record)) {
    for (std::size_t layer = 0; layer < forest.layer_count(); ++layer) {
      const std::pair word{forest.position(node), forest.label(node, layer)};
      if (std::ranges::binary_search(matched, word)) words.push_back(node);
    }
  }
}

}  // namespace sentei
