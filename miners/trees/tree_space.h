#pragma once

#include "lib/corpus/forest.h"
#include "lib/search/alphabet.h"
#include "lib/search/concepts.h"
#include "miners/trees/tree_cursor.h"
#include "miners/trees/tree_index.h"
#include "miners/trees/tree_text.h"

namespace sentei {

/// Induced ordered subtrees, grown by rightmost extension (FREQT: Asai et al., 2002). The steps of
/// a pattern are its nodes in preorder, and `Step::place` is the depth, 0 for the root.
class TreeSpace {
 public:
  using Cursor = TreeCursor;
  using Text = TreeText;

  /// Borrows the forest.
  TreeSpace(const Forest& forest, const Scope& scope);
  TreeSpace(const TreeSpace&) = delete;
  TreeSpace& operator=(const TreeSpace&) = delete;

  [[nodiscard]] const Forest& forest() const { return forest_; }
  [[nodiscard]] const Scope& scope() const { return scope_; }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const TreeIndex& index() const { return index_; }

 private:
  const Forest& forest_;
  Scope scope_;
  Alphabet alphabet_;
  TreeIndex index_;
};

inline TreeSpace::TreeSpace(const Forest& forest, const Scope& scope)
    : forest_(forest),
      scope_(scope),
      alphabet_(forest, scope),
      index_(forest, alphabet_, scope.min_support) {}

static_assert(PatternSpace<TreeSpace>);

}  // namespace sentei
