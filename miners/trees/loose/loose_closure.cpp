#include "miners/trees/loose/loose_closure.h"

#include <array>
#include <vector>

#include "lib/base/raw_bytes.h"

namespace sentei {

template <class Offer>
bool LooseClosure::any_at(std::uint32_t node, std::span<const RecordId> records, Count least,
                          Offer offer) {
  return tally_.any_within(records.size(), least, records.size(), [&](std::size_t row, auto add) {
    embeddings_.embed(records[row]);
    for (const NodeId match : embeddings_.matches_of(node)) offer(match, add);
  });
}

bool LooseClosure::has_twin(std::span<const Step> steps, std::span<const RecordId> records,
                            Count least) {
  const auto offer_roots = [&](NodeId root, auto add) {
    for (NodeId above = forest_.parent(root); above != kNone; above = forest_.parent(above)) {
      for (std::size_t layer = 0; layer < forest_.layer_count(); ++layer) {
        const std::array<std::uint32_t, 2> pair{forest_.label(above, layer), forest_.edge(root)};
        if (alphabet_.rank(pair[0]) != kNone) add(new_roots_.intern(bytes_of(pair)));
      }
      if (looseness_ == Looseness::kUnordered) break;
    }
  };
  embeddings_.set_pattern(steps);
  if (any_at(0, records, least, offer_roots)) return true;

  const auto offer_leaves = [&](NodeId leaf, auto add) {
    for (const std::uint32_t branch : index_.branches_of(leaf)) {
      if (branch != kNone) add(branch);
    }
  };
  std::vector<Step> larger;
  for (std::uint32_t at = 1; at <= steps.size(); ++at) {
    // Without order, a node's new leaf may as well be its first child.
    const std::uint32_t deepest = steps[at - 1].place + 1;
    const std::uint32_t highest = looseness_ == Looseness::kUnordered ? deepest
                                  : at < steps.size()                 ? steps[at].place
                                                                      : 1;
    for (std::uint32_t depth = highest; depth <= deepest; ++depth) {
      larger.assign(steps.begin(), steps.end());
      larger.insert(larger.begin() + at, {LooseEmbeddings::kAnyLabel, depth});
      embeddings_.set_pattern(larger);
      if (any_at(at, records, least, offer_leaves)) return true;
    }
  }
  return false;
}

bool LooseClosure::has_relabelled_twin(std::span<const Step> steps,
                                       std::span<const RecordId> records) {
  embeddings_.set_pattern(steps);
  for (std::uint32_t node = 0; node < steps.size(); ++node) {
    const std::size_t layer = forest_.labels().tag(steps[node].label);
    const auto offer_labels = [&](NodeId match, auto add) {
      alphabet_.for_each_earlier(forest_, match, layer, add);
    };
    if (layer > 0 && any_at(node, records, static_cast<Count>(records.size()), offer_labels))
      return true;
  }
  return false;
}

}  // namespace sentei
