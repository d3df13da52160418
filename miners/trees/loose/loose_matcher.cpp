#include "miners/trees/loose/loose_matcher.h"

#include <algorithm>
#include <tuple>

namespace sentei {

void to_canonical_order(const TextOrder& order, std::vector<Step>& steps) {
  const auto key = [&](const Step& step) {
    return std::tuple{~step.place, order.edge(step.edge), order.label(step.label)};
  };
  // The end of a subtree counts as a shallower node, so of two that start alike the longer is
  // first.
  const auto precedes = [&](const std::vector<Step>& a, const std::vector<Step>& b) {
    const auto [own, other] = std::ranges::mismatch(a, b);
    return own != a.end() && (other == b.end() || key(*own) < key(*other));
  };
  std::vector<std::vector<Step>> children;
  for (auto parent = steps.end(); parent != steps.begin();) {
    --parent;
    children.clear();
    for (auto below = parent + 1; below != steps.end() && below->place > parent->place; ++below) {
      if (below->place == parent->place + 1) children.emplace_back();
      children.back().push_back(*below);
    }
    std::ranges::sort(children, precedes);
    auto out = parent + 1;
    for (const std::vector<Step>& child : children) out = std::ranges::copy(child, out).out;
  }
}

}  // namespace sentei
