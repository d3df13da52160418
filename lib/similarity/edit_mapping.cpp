#include "lib/similarity/edit_mapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lib/base/errors.h"
#include "lib/base/strings.h"

namespace sentei {

EditMapper::Gain EditMapper::gain_of(int x, int y) const {
  const Count renaming = first_.labels[x] == second_.labels[y] ? 0 : costs_.renaming;
  return static_cast<Gain>(costs_.insertion + costs_.deletion) - static_cast<Gain>(renaming);
}

void EditMapper::fill(int left, int left_end, int right, int right_end) {
  const std::ptrdiff_t width = right_end - right + 1;
  std::fill_n(forests_.data(), width, 0);
  for (int x = left; x < left_end; ++x) {
    Gain* const row = forests_.data() + (x - left + 1) * width;
    const Gain* const above = row - width;
    const Gain* const before = row - first_.sizes[x] * width;
    Gain* const pairings = pairings_.data() + std::ptrdiff_t{x} * second_.size();
    const bool is_leftmost = before == forests_.data();
    Gain best = row[0] = 0;
    for (int y = right, j = 1; y < right_end; ++y, ++j) {
      const int before_j = j - second_.sizes[y];
      if (is_leftmost && before_j == 0) pairings[y] = above[j - 1] + gain_of(x, y);
      row[j] = best = std::max({best, above[j], before[before_j] + pairings[y]});
    }
  }
}

std::int64_t EditMapper::distance(const Tree& first, const Tree& second) {
  constexpr double kMostCells = 2e10;
  first_tree_ = &first;
  second_tree_ = &second;
  const auto read = [&](bool mirrored) {
    first_.read(first, mirrored_ = mirrored);
    second_.read(second, mirrored);
    return first_.work * second_.work;
  };
  if (const double mirrored = read(true); mirrored < read(false)) read(true);
  if (first_.work * second_.work > kMostCells) {
    throw Error(mention("two trees of {} and {} branch too deeply for a mapping or for `costs`",
                        first.size(), counted(second.size(), "node")));
  }

  pairings_.resize(std::size_t{first.size()} * second.size());
  forests_.resize(std::size_t{first.size() + 1} * (second.size() + 1));
  for (int left = first_.size(); left-- > 0;) {
    for (int right = second_.size(); first_.keyroots[left] >= 0 && right-- > 0;) {
      if (second_.keyroots[right] >= 0)
        fill(left, first_.keyroots[left] + 1, right, second_.keyroots[right] + 1);
    }
  }
  return std::int64_t{costs_.deletion} * first.size() +
         std::int64_t{costs_.insertion} * second.size() - forests_.back();
}

std::vector<Count> EditMapper::mapping() {
  const auto by_preorder = [&](const Tree& tree) {
    std::vector<int> numbers;
    PostorderTree::number(tree, numbers);
    std::vector<Count> nodes(tree.size());
    for (Count node = 0; node < tree.size(); ++node)
      nodes[mirrored_ ? tree.size() - 1 - node : numbers[node]] = node;
    return nodes;
  };
  const std::vector<Count> lefts = by_preorder(*first_tree_);
  const std::vector<Count> rights = by_preorder(*second_tree_);

  std::vector<Count> mapping(lefts.size(), kNone);
  std::vector<std::array<int, 4>> open{{0, first_.size(), 0, second_.size()}};
  while (!open.empty()) {
    auto [left, x, right, y] = open.back();
    open.pop_back();
    fill(left, x, right, y);
    const auto gain = [this, i = left, j = right, width = y - right + 1](int x_end, int y_end) {
      return forests_[std::size_t{1} * (x_end - i) * width + (y_end - j)];
    };
    while (x > left && y > right) {
      const int x_leaf = x - first_.sizes[x - 1];
      const int y_leaf = y - second_.sizes[y - 1];
      const Gain paired = pairings_[std::size_t{1} * (x - 1) * second_.size() + (y - 1)];
      if (gain(x, y) == gain(x_leaf, y_leaf) + paired) {
        mapping[lefts[x - 1]] = rights[y - 1];
        open.push_back({x_leaf, x - 1, y_leaf, y - 1});
        x = x_leaf;
        y = y_leaf;
      } else if (gain(x, y) == gain(x - 1, y)) {
        --x;
      } else {
        --y;
      }
    }
  }
  return mapping;
}

std::vector<std::string> edit_script(const Tree& first, const Tree& second,
                                     const std::vector<Count>& mapping,
                                     const std::vector<std::string>& left,
                                     const std::vector<std::string>& right) {
  std::vector<std::string> script;
  std::vector<bool> is_kept(second.size());
  for (Count node = 0; node < first.size(); ++node) {
    const Count other = mapping[node];
    if (other == kNone) continue;
    is_kept[other] = true;
    if (first.labels[node] != second.labels[other])
      script.push_back(fmt::format("rename {} {} to {}", node + 1, left[node], right[other]));
  }
  // From the end, so that each node still has its first number.
  for (Count node = first.size(); node-- > 0;) {
    if (mapping[node] == kNone) script.push_back(fmt::format("delete {} {}", node + 1, left[node]));
  }

  std::vector<Count> adopted(second.size());
  for (Count node = second.size(); node-- > 1;)
    adopted[second.parents[node]] += is_kept[node] ? 1 : adopted[node];
  for (Count node = 0; node < second.size(); ++node) {
    if (is_kept[node]) continue;
    script.push_back(fmt::format("insert {} {} under {} over {}", node + 1, right[node],
                                 node == 0 ? 0 : second.parents[node] + 1, adopted[node]));
  }
  return script;
}

}  // namespace sentei
