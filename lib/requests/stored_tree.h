#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "lib/store/stored_corpus.h"

namespace sentei {

/// One stored record after another as a tree, for one thread. Its rows are the nodes from 1 to
/// `size`. In CoNLL-U, node 0 is the anchor that Grew puts before the words and above the root.
/// Each part is read or worked out only when it is first asked for.
class StoredTree {
 public:
  explicit StoredTree(const StoredCorpus& corpus) : corpus_(corpus) {}

  /// Throws `UsageError` if the record is a graph.
  void load(RecordId record);

  [[nodiscard]] RecordId record() const { return record_; }
  [[nodiscard]] Count first() const { return has_anchor_ ? 0 : holds_arrays_ ? 2 : 1; }
  [[nodiscard]] Count size() const { return size_; }
  /// Whether the nodes are words in their order, as against phrases and words in preorder.
  [[nodiscard]] bool holds_dependencies() const { return holds_dependencies_; }
  [[nodiscard]] Count word_count();

  [[nodiscard]] std::uint32_t code(CellId cell, Count node) {
    const auto index = static_cast<unsigned>(cell);
    if (lacks(1U << index)) codes_[index] = rows().codes(cell);
    return node == 0 ? 0 : codes_[index][node - 1];
  }

  /// These three give `kNone` if there is no such node.
  [[nodiscard]] Count head(Count node) {
    if (lacks(kHeads)) heads_ = rows().heads();
    if (node == 0) return kNone;
    const Count head = heads_[node - 1];
    return head < first() ? kNone : head;
  }
  [[nodiscard]] Count first_child(Count node) {
    if (lacks(kChildren)) link_children();
    return links_[node].first_child;
  }
  /// Only for a node that came from `first_child` or from here.
  [[nodiscard]] Count next_sibling(Count node) const { return links_[node].next_sibling; }

  /// In preorder. Once it has been called, the heads are known to have no cycle.
  [[nodiscard]] std::span<const Count> descendants(Count node);
  [[nodiscard]] bool dominates(Count above, Count below);

  /// How many words `to` stands after `from`. Between phrases it goes by their nearest words, and
  /// it is 0 if they overlap.
  [[nodiscard]] std::int64_t delta(Count from, Count to) {
    return holds_dependencies_ ? std::int64_t{to} - from : delta_of_phrases(from, to);
  }

 private:
  enum Piece : std::uint16_t {
    kHeads = 1 << kCellCount,
    kChildren = kHeads << 1,
    kPreorder = kHeads << 2,
    kYields = kHeads << 3,
  };
  struct Links {
    Count first_child = kNone;
    Count next_sibling = kNone;
  };
  struct Stretch {
    Count first = kNone;
    Count last = 0;
  };

  [[nodiscard]] Rows rows() const { return {corpus_, Part::kNodes, record_}; }
  /// It is true only once for each record, so the caller must then fill the piece.
  bool lacks(unsigned piece) {
    if ((filled_ & piece) != 0) return false;
    filled_ |= piece;
    return true;
  }
  void link_children();
  void number_in_preorder();
  [[nodiscard]] std::int64_t delta_of_phrases(Count from, Count to);

  const StoredCorpus& corpus_;
  const CorpusSource* source_ = nullptr;
  bool has_anchor_ = false;
  bool is_json_ = false;
  bool holds_arrays_ = false;
  bool holds_dependencies_ = false;
  RecordId record_ = kNone;
  Count size_ = 0;
  unsigned filled_ = 0;
  std::array<Numbers, kCellCount> codes_;
  Numbers heads_;
  std::vector<Links> links_;
  std::vector<Count> preorder_;
  std::vector<Stretch> subtrees_;  // The places in `preorder_` of each node's subtree.
  std::vector<Stretch> yields_;    // The positions of each node's words.
};

}  // namespace sentei
