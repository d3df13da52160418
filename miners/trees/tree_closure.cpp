#include "miners/trees/tree_closure.h"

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
    add(embeddings_.key_count() +
        new_roots_.intern({reinterpret_cast<const char*>(&pair), sizeof pair}));
  }
}

bool TreeClosure::has_twin(std::size_t least) {
  const Slot* next = leaves_.data();
  const Slot* const end = next + leaves_.size();
  return tally_.any_within(support_, least, support_, [&](std::size_t /*row*/, auto add) {
    const RecordId record = index_.slots()[*next].record;
    while (next != end && index_.slots()[*next].record == record) offer(*next++, add);
  });
}

bool TreeClosure::has_twin_at_every_leaf() {
  const std::size_t rows = leaves_.size();
  return tally_.any_within(rows, rows, rows,
                           [&](std::size_t row, auto add) { offer(leaves_[row], add); });
}

}  // namespace sentei
