#pragma once

#include <cstddef>
#include <cstdint>

#include "lib/simd/level.h"

namespace sentei {

/// A node's place in a `TreeIndex`, where siblings lie side by side.
using Slot = std::uint32_t;

/// What the inner loops read of a node. Masks have a bit for each code (see `TreeIndex`).
struct SlotSummary {
  std::uint32_t child_codes;
  std::uint32_t right_codes;  ///< Of the siblings to its right.
  Slot parent;
  std::uint32_t record;
};

/// In a code byte, marks the last child of its parent.
inline constexpr std::uint8_t kLastSibling = 0x80;

/// The loops over a pattern's occurrences, free of branches that depend on the data.
/// `set` holds `size` slots, grouped by record, with siblings together and in order.
/// Inputs and outputs need a `Buffer`'s slack.
struct TreeKernels {
  struct Scan {
    const SlotSummary* slots;
    const Slot* first_children;
    std::uint32_t min_support;
    std::uint32_t supports[32];
    /// What `gather` found.
    Slot* offered;
    std::uint8_t* offered_codes;
  };

  /// Fill `supports` for the codes of the set's children, or of its right siblings, and return
  /// the frequent codes. The second also lists the distinct parents.
  std::uint32_t (*count_children)(Scan& scan, const Slot* set, std::size_t size);
  std::uint32_t (*count_siblings)(Scan& scan, const Slot* set, std::size_t size, Slot* parents,
                                  std::size_t& parent_count);

  /// List the children, or the right siblings, of those members that have any with a `wanted`
  /// code, each once. Return their number.
  using Gather = std::size_t (*)(const Scan& scan, const std::uint8_t* codes, const Slot* set,
                                 std::size_t size, std::uint32_t wanted);
  Gather gather_children;
  Gather gather_siblings;

  /// Copies the gathered slots that have `code`, and returns their number.
  std::size_t (*select)(const Scan& scan, std::size_t offered, std::uint32_t code, Slot* out);

  template <SimdLevel>
  static const TreeKernels& at();
};

}  // namespace sentei
