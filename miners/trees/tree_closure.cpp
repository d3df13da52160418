#include "miners/trees/tree_closure.h"

#include "lib/base/raw_bytes.h"
#include "miners/trees/tree_space.h"

namespace sentei {

TreeClosure::TreeClosure(const TreeSpace& space)
    : forest_(space.forest()),
      alphabet_(space.alphabet()),
      index_(space.index()),
      embeddings_(forest_, index_) {}

void TreeClosure::set_pattern(const Candidate& candidate, std::span<const Slot> leaves) {
  embeddings_.set_pattern(candidate.steps);
  leaves_ = leaves;
  support_ = candidate.support;
}

template <class Add>
void TreeClosure::offer(Slot leaf, Add add) {
  embeddings_.embed_at_leaf(leaf);
  embeddings_.for_each_new_leaf(add);

  const Slot parent = index_.slots()[embeddings_.root()].parent;
  for (std::size_t layer = 0; parent != kNone && layer < forest_.layer_count(); ++layer) {
    const LabelId label = forest_.label(index_.node(parent), layer);
    if (alphabet_.rank(label) == kNone) continue;
    const std::uint64_t pair =
        std::uint64_t{forest_.edge(index_.node(embeddings_.root()))} << 32 | label;
    add(embeddings_.key_count() + new_roots_.intern(bytes_of(pair)));
  }
}

template <class Offer>
bool TreeClosure::any_in_records(std::size_t least, Offer offer) {
  const Slot* next = leaves_.data();
  const Slot* const end = next + leaves_.size();
  return tally_.any_within(support_, least, support_, [&](std::size_t /*row*/, auto add) {
    const RecordId record = index_.slots()[*next].record;
    while (next != end && index_.slots()[*next].record == record) offer(*next++, add);
  });
}

bool TreeClosure::has_twin(std::size_t least) {
  return any_in_records(least, [&](Slot leaf, auto add) { offer(leaf, add); });
}

bool TreeClosure::has_relabelled_twin(std::span<const Step> steps) {
  for (std::uint32_t node = 0; node < steps.size(); ++node) {
    const std::size_t layer = forest_.labels().tag(steps[node].label);
    const auto offer_labels = [&](Slot leaf, auto add) {
      embeddings_.embed_at_leaf(leaf);
      embeddings_.for_each_match_of(node, [&](Slot slot) {
        alphabet_.for_each_earlier(forest_, index_.node(slot), layer, add);
      });
    };
    if (layer > 0 && any_in_records(support_, offer_labels)) return true;
  }
  return false;
}

bool TreeClosure::has_twin_at_every_leaf() {
  const std::size_t rows = leaves_.size();
  return tally_.any_within(rows, rows, rows,
                           [&](std::size_t row, auto add) { offer(leaves_[row], add); });
}

}  // namespace sentei
