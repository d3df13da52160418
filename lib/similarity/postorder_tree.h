#pragma once

#include <vector>

#include "lib/similarity/hashed_trees.h"

namespace sentei {

/// A tree, or its mirror image, as the edit distance algorithms read it. By postorder.
struct PostorderTree {
  std::vector<Hash> labels;
  std::vector<int> sizes;
  /// For each leaf, the highest node that has it as its leftmost leaf; -1 for other nodes.
  std::vector<int> keyroots;
  /// The sizes of all keyroots together, on which Zhang and Shasha's time depends.
  double work = 0;

  [[nodiscard]] int size() const { return static_cast<int>(labels.size()); }

  /// The postorder number of each node of `tree`.
  static void number(const Tree& tree, std::vector<int>& numbers) {
    numbers.resize(tree.size());
    for (Count node = 0; node < tree.size(); ++node)
      numbers[node] = node == 0 ? 0 : numbers[tree.parents[node]] + 1;
    for (Count node = 0; node < tree.size(); ++node)
      numbers[node] = static_cast<int>(node + tree.sizes[node] - 1) - numbers[node];
  }

  void read(const Tree& tree, bool mirrored) {
    const int count = static_cast<int>(tree.size());
    number(tree, keyroots);
    labels.resize(count);
    sizes.resize(count);
    for (int node = 0; node < count; ++node) {
      const int place = mirrored ? count - 1 - node : keyroots[node];
      labels[place] = tree.labels[node];
      sizes[place] = static_cast<int>(tree.sizes[node]);
    }
    keyroots.assign(count, -1);
    for (int node = 0; node < count; ++node) keyroots[node + 1 - sizes[node]] = node;
    work = 0;
    for (const int keyroot : keyroots) work += keyroot < 0 ? 0 : sizes[keyroot];
  }
};

}  // namespace sentei
