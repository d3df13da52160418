#include "miners/trees/loose/loose_embeddings.h"

#include <algorithm>

namespace sentei {

void LooseEmbeddings::set_pattern(std::span<const Step> steps) {
  steps_.assign(steps.begin(), steps.end());
  parents_.assign(steps.size(), kNone);
  children_.resize(std::max(children_.size(), steps.size()));
  fits_.resize(children_.size());
  for (std::uint32_t i = 0; i < steps.size(); ++i) {
    children_[i].clear();
    if (i == 0) continue;
    std::uint32_t& parent = parents_[i] = i - 1;
    while (steps[parent].place >= steps[i].place) parent = parents_[parent];
    children_[parent].push_back(i);
  }
}

bool LooseEmbeddings::fit(NodeId parent, std::span<const std::uint32_t> children) {
  placed_.clear();
  if (looseness_ == Looseness::kUnordered) {
    lists_.clear();
    for (const std::uint32_t child : children) lists_.emplace_back(fits_[child]);
    if (!matching_.fit(parent, lists_)) return false;
    for (std::size_t i = 0; i < children.size(); ++i) placed_.push_back(matching_.chosen(i));
    return true;
  }
  // The match that ends first leaves the most room for the next.
  NodeId from = parent + 1;
  for (const std::uint32_t child : children) {
    auto next = std::ranges::lower_bound(fits_[child], from);
    if (next == fits_[child].end() || *next >= end_of(parent)) return false;
    while (next + 1 != fits_[child].end() && next[1] < end_of(*next)) ++next;
    from = end_of(placed_.emplace_back(*next));
  }
  return true;
}

NodeList LooseEmbeddings::embed(RecordId record) {
  for (std::size_t i = steps_.size(); i-- > 0;) {
    const Step& step = steps_[i];
    fits_[i].clear();
    for (const NodeId node : forest_.nodes(record)) {
      const bool labelled =
          step.label == kAnyLabel ||
          (forest_.has_label(node, step.label) && (i == 0 || forest_.edge(node) == step.edge));
      if (labelled && (children_[i].empty() || fit(node, children_[i]))) fits_[i].push_back(node);
    }
  }
  return fits_[0];
}

void LooseEmbeddings::add_usable(NodeId parent, std::uint32_t child, std::vector<NodeId>& usable) {
  std::vector<std::uint32_t> others = children_[parents_[child]];
  const auto own = std::ranges::find(others, child);
  if (looseness_ == Looseness::kUnordered) {
    others.erase(own);
    fit(parent, others);
    std::ranges::set_intersection(matching_.spare_children(), fits_[child],
                                  std::back_inserter(usable));
    return;
  }
  fit(parent, {others.begin(), own});
  const NodeId from = placed_.empty() ? parent + 1 : end_of(placed_.back());
  NodeId to = end_of(parent);
  for (auto sibling = others.end(); --sibling != own;) {
    auto latest = std::ranges::lower_bound(fits_[*sibling], to) - 1;
    while (end_of(*latest) > to) --latest;
    to = *latest;
  }
  for (auto next = std::ranges::lower_bound(fits_[child], from);
       next != fits_[child].end() && *next < to; ++next) {
    if (end_of(*next) <= to) usable.push_back(*next);
  }
}

NodeList LooseEmbeddings::matches_of(std::uint32_t node) {
  std::vector<std::uint32_t> path;
  for (; node > 0; node = parents_[node]) path.push_back(node);
  used_ = fits_[0];
  for (; !path.empty(); path.pop_back()) {
    std::vector<NodeId> usable;
    for (const NodeId parent : used_) add_usable(parent, path.back(), usable);
    std::ranges::sort(usable);
    used_.assign(usable.begin(), std::unique(usable.begin(), usable.end()));
  }
  return used_;
}

Match LooseEmbeddings::match_at(NodeId root) {
  Match match(steps_.size(), root);
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    fit(match[i], children_[i]);
    for (std::size_t child = 0; child < placed_.size(); ++child)
      match[children_[i][child]] = placed_[child];
  }
  return match;
}

}  // namespace sentei
