#pragma once

#include "miners/trees/loose/loose_cursor.h"

namespace sentei {

/// Embedded ordered subtrees (TreeMiner: Zaki, 2002), in which a pattern's edge is any ancestor
/// link.
///
/// TreeMiner keeps every embedding. But whether a node can stand at one depth of the rightmost path
/// depends on its ancestors only through one of them having room for it, and the children placed so
/// far matter only by where they can end at the earliest. So each depth needs just one list.
class EmbeddedCursor final : public LooseCursor {
 public:
  /// Throws `UsageError` if the corpus has edge labels.
  EmbeddedCursor(const BasicSpace<LooseIndex>& space, const CursorOptions& options);

 private:
  /// A node that stands on the rightmost path.
  struct Stand {
    NodeId node;
    NodeId from;  ///< Where its last child in the pattern may start,
    NodeId next;  ///< and where one after that may.
    NodeId end;
  };

  struct Level {
    std::span<const Stand> stands;
    /// Whether it had an extension. Otherwise it has none in any descendant.
    bool fertile = false;
  };

  void extend(const Growth& growth) override;
  std::span<const Stand> climb(std::span<const Stand> above, bool last_child_is_new,
                               std::span<const Stand> below);
  void offer_room(std::span<const Stand> stands);

  Buffer<NodeId> earliest_ends_;
  Buffer<Stand> sorted_;
};

}  // namespace sentei
