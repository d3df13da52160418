#include "lib/similarity/heavy_paths.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "lib/similarity/postorder_tree.h"

namespace sentei {
namespace {

/// `kNone` for a leaf.
Count heavy_child(const Tree& tree, Count node) {
  Count heavy = kNone;
  for (Count child = node + 1; child < node + tree.sizes[node]; child += tree.sizes[child]) {
    if (heavy == kNone || tree.sizes[child] > tree.sizes[heavy]) heavy = child;
  }
  return heavy;
}

/// A subforest of the second tree is the nodes among both its last `a` in preorder and its first
/// `b` in postorder. `table_` holds the distance to each from the part of the first tree built so
/// far. Seen in a mirror the two orders swap, so one routine adds nodes on either side.
class HeavyPaths {
 public:
  HeavyPaths(const Tree& first, const Tree& second)
      : first_(first),
        second_(second),
        side_(second.size() + 1),
        table_(side_ * side_),
        subtrees_(std::size_t{first.size()} * second.size()) {
    std::vector<int> numbers;
    PostorderTree::number(second, numbers);
    for (std::vector<Step>& steps : orders_) steps.resize(side_);
    for (Count node = 0; node < second.size(); ++node) {
      const Count from_end = second.size() - node;
      const auto from_start = static_cast<Count>(numbers[node] + 1);
      orders_[0][from_start] = {node, second.sizes[node], from_end};
      orders_[1][from_end] = {node, second.sizes[node], from_start};
    }
    PostorderTree::number(first, numbers);
    by_postorder_.resize(first.size());
    for (Count node = 0; node < first.size(); ++node) by_postorder_[numbers[node]] = node;
    postorder_ = std::move(numbers);
  }

  int run() {
    std::vector<Count> heavy(first_.size());
    for (Count node = 0; node < first_.size(); ++node) heavy[node] = heavy_child(first_, node);
    for (Count top = first_.size(); top-- > 0;) {
      if (top > 0 && heavy[first_.parents[top]] == top) continue;
      Count node = top;
      while (heavy[node] != kNone) node = heavy[node];
      start_path();
      for (add_root(node); node != top; add_root(node)) {
        const Count child = std::exchange(node, first_.parents[node]);
        added_.assign(by_postorder_.begin() + postorder_[child] + 1,
                      by_postorder_.begin() + postorder_[node]);
        add_beside(0);
        added_.clear();
        for (Count left = child; --left > node;) added_.push_back(left);
        add_beside(1);
      }
    }
    return subtrees_[0];
  }

 private:
  using Cost = std::int16_t;

  /// A node of the second tree in one order. It is in the forests that take `needs` or more in the
  /// other order.
  struct Step {
    Count node;
    Count size;
    Count needs;
  };

  void start_path() {
    for (std::size_t a = 0; a < side_; ++a) {
      Cost* const row = &table_[a * side_];
      row[0] = 0;
      for (std::size_t b = 1; b < side_; ++b)
        row[b] = static_cast<Cost>(row[b - 1] + (orders_[0][b].needs <= a ? 1 : 0));
    }
  }

  void add_root(Count root) {
    Cost* const subtrees = &subtrees_[std::size_t{root} * second_.size()];
    for (std::size_t a = 0; a < side_; ++a) {
      Cost* const row = &table_[a * side_];
      int without_root = row[0]++;
      int last = row[0];
      Count nodes = 0;
      for (std::size_t b = 1; b < side_; ++b) {
        const auto [node, size, needs] = orders_[0][b];
        if (needs <= a) {
          ++nodes;
          const int paired =
              needs == a ? without_root + (first_.labels[root] == second_.labels[node] ? 0 : 1)
                         : subtrees[node] + static_cast<int>(nodes - size);
          last = std::min({last + 1, row[b] + 1, paired});
          if (needs == a) subtrees[node] = static_cast<Cost>(last);
        }
        without_root = std::exchange(row[b], static_cast<Cost>(last));
      }
    }
  }

  /// Adds `added_`, whole subtrees with children before parents, on the right or (1) on the left.
  void add_beside(std::size_t left) {
    if (added_.empty()) return;
    rows_.resize((added_.size() + 1) * side_);
    const std::size_t outer = left == 1 ? 1 : side_;
    const std::size_t inner = left == 1 ? side_ : 1;
    for (std::size_t fixed = 0; fixed < side_; ++fixed) {
      for (std::size_t i = 0; i < side_; ++i) rows_[i] = table_[fixed * outer + i * inner];
      for (std::size_t k = 1; k <= added_.size(); ++k) {
        Cost* const row = &rows_[k * side_];
        const Cost* const above = row - side_;
        const Cost* const before = row - first_.sizes[added_[k - 1]] * side_;
        const Cost* const subtrees = &subtrees_[std::size_t{added_[k - 1]} * second_.size()];
        int last = row[0] = static_cast<Cost>(above[0] + 1);
        for (std::size_t i = 1; i < side_; ++i) {
          const auto [node, size, needs] = orders_[left][i];
          if (needs <= fixed)
            last = std::min({last + 1, above[i] + 1, before[i - size] + subtrees[node]});
          row[i] = static_cast<Cost>(last);
        }
      }
      for (std::size_t i = 0; i < side_; ++i)
        table_[fixed * outer + i * inner] = rows_[added_.size() * side_ + i];
    }
  }

  const Tree& first_;
  const Tree& second_;
  std::size_t side_;
  std::vector<Cost> table_;
  std::vector<Cost> subtrees_;  // By the two roots in preorder.
  std::array<std::vector<Step>, 2> orders_;
  std::vector<int> postorder_;
  std::vector<Count> by_postorder_;
  std::vector<Count> added_;
  std::vector<Cost> rows_;
};

}  // namespace

double heavy_path_work(const Tree& first, const Tree& second) {
  double nodes = first.size();
  for (Count node = 0; node < first.size(); ++node) {
    if (first.sizes[node] > 1)
      nodes += first.sizes[node] - 1 - first.sizes[heavy_child(first, node)];
  }
  return nodes * second.size() * second.size();
}

int distance_by_heavy_paths(const Tree& first, const Tree& second) {
  const bool swap = heavy_path_work(second, first) < heavy_path_work(first, second);
  return HeavyPaths(swap ? second : first, swap ? first : second).run();
}

}  // namespace sentei
