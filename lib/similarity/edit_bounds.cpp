#include "lib/similarity/edit_bounds.h"

#include <bit>

#include "lib/similarity/postorder_tree.h"

namespace sentei {

void TraversalBound::set_first(const Tree& tree) {
  size_ = tree.size();
  words_ = (size_ + 63) / 64;
  labels_.clear();
  for (const Hash label : tree.labels) labels_.add(label);
  for (std::vector<std::uint64_t>& masks : masks_)
    masks.assign((labels_.members().size() + 1) * words_, 0);
  PostorderTree::number(tree, postorder_);
  for (Count node = 0; node < size_; ++node) {
    const std::size_t row = labels_.find(tree.labels[node]) * words_;
    masks_[0][row + node / 64] |= std::uint64_t{1} << node % 64;
    masks_[1][row + postorder_[node] / 64] |= std::uint64_t{1} << postorder_[node] % 64;
  }
}

int TraversalBound::to(const Tree& second, int most) {
  const auto others = static_cast<std::uint32_t>(labels_.members().size());
  for (std::vector<std::uint32_t>& text : texts_) text.resize(second.size());
  for (Count node = 0; node < second.size(); ++node)
    texts_[0][node] = std::min(labels_.find(second.labels[node]), others);
  const int in_preorder = string_distance(masks_[0], texts_[0]);
  if (in_preorder > most) return in_preorder;
  PostorderTree::number(second, postorder_);
  for (Count node = 0; node < second.size(); ++node) texts_[1][postorder_[node]] = texts_[0][node];
  return std::max(in_preorder, string_distance(masks_[1], texts_[1]));
}

int TraversalBound::string_distance(const std::vector<std::uint64_t>& masks,
                                    const std::vector<std::uint32_t>& text) {
  steps_.assign(words_, {~std::uint64_t{0}, 0});
  for (const std::uint32_t label : text) {
    const std::uint64_t* equal = &masks[label * words_];
    std::uint64_t carried_up = 1;
    std::uint64_t carried_down = 0;
    for (auto& [up, down] : steps_) {
      const std::uint64_t level = *equal | down;
      const std::uint64_t matched = *equal++ | carried_down;
      const std::uint64_t diagonal = (((matched & up) + up) ^ up) | matched;
      const std::uint64_t across_up = down | ~(diagonal | up);
      const std::uint64_t across_down = up & diagonal;
      const std::uint64_t shifted_up = across_up << 1 | std::exchange(carried_up, across_up >> 63);
      const std::uint64_t shifted_down =
          across_down << 1 | std::exchange(carried_down, across_down >> 63);
      up = shifted_down | ~(level | shifted_up);
      down = shifted_up & level;
    }
  }
  auto distance = static_cast<int>(text.size());
  for (std::size_t word = 0; word < words_; ++word) {
    const std::size_t unused = word + 1 < words_ ? 0 : 64 * words_ - size_;
    distance +=
        std::popcount(steps_[word].first << unused) - std::popcount(steps_[word].second << unused);
  }
  return distance;
}

}  // namespace sentei
