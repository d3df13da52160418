#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "lib/corpus/ids.h"

namespace sentei {

/// One element added to a pattern. A pattern of any kind is its path of steps, and its size is
/// their number.
struct Step {
  LabelId label = 0;
  /// Where the element goes; each space says how to read it. For a tree it is the node's depth.
  std::uint32_t place = 0;
  /// The label of the edge that leads to it.
  std::uint32_t edge = kNoEdge;

  bool operator==(const Step&) const = default;
};

/// A step that can be taken from the current pattern, with the support of the result.
struct Extension {
  Step step;
  Count support = 0;
  /// The cursor's own note of where the occurrences are.
  union Handle {
    std::size_t index;
    void* address;
  } handle{0};
};

/// A pattern as criteria and sinks see it. Borrowed: copy the steps to keep them.
struct Candidate {
  std::span<const Step> steps;
  Count support = 0;

  [[nodiscard]] std::size_t size() const { return steps.size(); }
};

/// A pattern with its *perfect* steps, which lose no record. It stands for itself plus every subset
/// of those steps, within a range of sizes; all have the same records.
struct Family {
  Candidate base;
  std::span<const Step> perfect;
  std::size_t min_size;
  std::size_t max_size;

  /// Whether the sizes leave no subset out.
  [[nodiscard]] bool is_whole() const {
    return base.size() >= min_size && perfect.size() <= max_size - base.size();
  }
};

/// Where the current pattern occurs, worked out on demand. Valid until the cursor is next used.
class Evidence {
 public:
  /// The records that hold the pattern, each once, in rising order.
  virtual std::span<const RecordId> records() = 0;
  /// The record of each occurrence, in rising order.
  virtual std::span<const RecordId> occurrences() = 0;

 protected:
  ~Evidence() = default;
};

/// What to do with a pattern, from the strictest answer to the most lenient.
enum class Verdict : std::uint8_t {
  kPrune,    ///< Neither it nor anything grown from it qualifies.
  kDescend,  ///< It does not qualify, but something grown from it may.
  kReport,   ///< It qualifies, and something grown from it may too.
};

inline constexpr std::size_t kAnySize = ~std::size_t{0};

}  // namespace sentei
