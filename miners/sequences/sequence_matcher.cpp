#include "miners/sequences/sequence_matcher.h"

#include <algorithm>
#include <tuple>

namespace sentei {

SequenceMatcher::SequenceMatcher(const IndexedForest<SequenceIndex>& indexed)
    : indexed_(indexed), alignments_(indexed.index(), indexed.alphabet()) {}

PatternOutline SequenceMatcher::parse(Layers layers, std::string_view text) {
  PatternReader reader(PatternOutline::Shape::kSequence, layers, text);
  reader.expect('<');
  std::uint32_t event = 0;
  do {
    const bool braces = reader.take('{');
    do {
      reader.add_node(reader.take_name(), event);
    } while (braces && reader.at_name());
    if (braces) reader.expect('}');
    ++event;
  } while (!reader.take('>'));
  return reader.finish();
}

void SequenceMatcher::order(BoundPattern& pattern) const {
  std::ranges::sort(pattern.steps, {}, [&](const Step& step) {
    return std::pair{step.place, indexed_.alphabet().rank(step.label)};
  });
}

bool SequenceMatcher::shrink(BoundPattern& pattern, std::size_t item) const {
  std::vector<Step>& steps = pattern.steps;
  const std::uint32_t event = steps[item].place;
  const bool is_alone = std::ranges::count(steps, event, &Step::place) == 1;
  // An n-gram grows only at its ends.
  if (is_alone && indexed_.limits().max_gap == 0 && event > 0 && event < steps.back().place)
    return false;
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(item));
  for (Step& step : steps) step.place -= is_alone && step.place > event ? 1 : 0;
  return true;
}

std::vector<Match> SequenceMatcher::locate(std::span<const Step> steps, RecordId record) {
  alignments_.set_pattern(steps);
  alignments_.set_records({&record, 1});
  const std::size_t elements = alignments_.element_count();
  std::vector<std::vector<Event>> usable(elements);
  for (std::size_t i = 0; i < elements; ++i) {
    alignments_.for_each_between(0, i, i + 1, [&](Event event) {
      if (alignments_.matches(i, event)) usable[i].push_back(event);
    });
  }
  const Forest& forest = indexed_.forest();
  std::vector<std::tuple<Count, LabelId, NodeId>> words;
  for (const NodeId node : forest.nodes(record)) {
    for (std::size_t layer = 0; layer < forest.layer_count(); ++layer)
      words.emplace_back(forest.position(node), forest.label(node, layer), node);
  }
  std::ranges::sort(words);

  // From a usable event, the next usable one for the next element is always within reach.
  std::vector<Match> matches;
  std::vector<Count> positions(elements);
  for (Event from = 0; from <= usable[0].back();) {
    for (std::size_t i = 0; i < elements; ++i) {
      const Event event = *std::ranges::lower_bound(usable[i], from);
      from = event + 1;
      positions[i] = indexed_.index().position(event);
    }
    Match& match = matches.emplace_back();
    for (const Step& step : steps) {
      const std::tuple first{positions[step.place], step.label, NodeId{0}};
      match.push_back(std::get<2>(*std::ranges::lower_bound(words, first)));
    }
  }
  return matches;
}

}  // namespace sentei
