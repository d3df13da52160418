#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/query/bound_pattern.h"
#include "lib/search/pattern.h"

namespace sentei {

/// The `PatternText` and the matcher of any kind, for a process that has a corpus's labels but not
/// its records.
class Speller {
 public:
  virtual ~Speller() = default;

  virtual void set(std::size_t size, const Step& step) = 0;
  [[nodiscard]] virtual std::size_t max_length() const = 0;
  virtual char* write(char* out) const = 0;
  /// As `Evidence::labels`.
  virtual std::vector<LabelId> labels(const Candidate& candidate) = 0;

  /// The pattern that was last set, with its items or nodes in the order of `labels`.
  virtual BoundPattern take_apart(const Candidate& candidate) = 0;
  /// These are as in `MatchingSpace`. A graph's edges must occur in the speller's forest.
  virtual bool shrink(BoundPattern& pattern, std::size_t element) const = 0;
  virtual void order(BoundPattern& pattern) const = 0;
};

}  // namespace sentei
