#include "miners/trees/loose/unordered_cursor.h"

#include <algorithm>

namespace sentei {

void UnorderedCursor::find_least_branches() {
  const std::size_t size = steps_.size();
  least_branches_.assign(steps_.back().place + 2, 0);
  const auto bound_by = [&](std::size_t step) {
    const std::uint32_t depth = steps_[step].place;
    if (depth >= least_branches_.size()) return;
    least_branches_[depth] = std::max(least_branches_[depth], branches_[step]);
    std::fill(least_branches_.begin() + depth + 1, least_branches_.end(), kNone);
  };
  for (std::size_t own = size - 1; own > 0;) {
    const std::uint32_t depth = steps_[own].place;
    least_branches_[depth] = std::max(least_branches_[depth], branches_[own]);
    std::size_t left = own - 1;
    while (steps_[left].place > depth) --left;
    // While a subtree copies its left sibling, its next node may not come before the sibling's.
    if (steps_[left].place == depth &&
        std::equal(steps_.begin() + own, steps_.end(), steps_.begin() + left))
      bound_by(left + size - own);
    while (steps_[left].place >= depth) --left;
    own = left;
  }
}

NodeList UnorderedCursor::in_preorder(std::vector<NodeId>& nodes) {
  if (!std::ranges::is_sorted(nodes)) std::ranges::sort(nodes);
  NodeId* const list = arena_.allocate<NodeId>(nodes.size());
  return {list, std::unique_copy(nodes.begin(), nodes.end(), list)};
}

void UnorderedCursor::extend(const Growth& growth) {
  const std::uint32_t depth = steps_.back().place;
  // By depth: the last child of the node there.
  const auto* const before = static_cast<const Child*>(growth.path);
  Child* const last_children = arena_.allocate<Child>(depth + 1);
  last_children[depth] = {};
  find_least_branches();

  nodes_.assign(growth.leaves.begin(), growth.leaves.end());
  for (std::uint32_t level = depth + 1; level-- > 0;) {
    const NodeList stands = in_preorder(nodes_);
    if (least_branches_[level + 1] != kNone) {
      lists_.clear();
      for (const Child* child = &last_children[level]; child != nullptr && !child->matches.empty();
           child = child->previous)
        lists_.push_back(child->matches);
      for (const NodeId stand : stands) {
        if (!matching_.fit(stand, lists_)) continue;
        for (const NodeId child : matching_.spare_children())
          offer(child, index_.record(stand), least_branches_[level + 1]);
      }
      settle(level + 1, last_children);
    }
    if (level == 0) break;
    last_children[level - 1] = {stands,
                                level == depth ? &before[level - 1] : before[level - 1].previous};
    nodes_.resize(stands.size());
    std::ranges::transform(stands, nodes_.begin(),
                           [&](NodeId node) { return forest_.parent(node); });
  }
}

}  // namespace sentei
