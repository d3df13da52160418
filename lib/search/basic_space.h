#pragma once

#include "lib/corpus/forest.h"
#include "lib/search/alphabet.h"
#include "lib/search/scope.h"

namespace sentei {

/// What every space over a forest holds: the forest (borrowed), the scope, the alphabet, and an
/// index of its own, built from those three.
template <class Index>
class BasicSpace {
 public:
  BasicSpace(const Forest& forest, const Scope& scope)
      : forest_(forest),
        scope_(scope),
        alphabet_(forest, scope, Index::kElements),
        index_(forest, alphabet_, scope) {}
  BasicSpace(const BasicSpace&) = delete;
  BasicSpace& operator=(const BasicSpace&) = delete;

  [[nodiscard]] const Forest& forest() const { return forest_; }
  [[nodiscard]] const Scope& scope() const { return scope_; }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Index& index() const { return index_; }

 private:
  const Forest& forest_;
  Scope scope_;
  Alphabet alphabet_;
  Index index_;
};

}  // namespace sentei
