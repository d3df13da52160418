#pragma once

#include <cstddef>
#include <cstdint>

#include "lib/simd/level.h"

namespace sentei {

/// The loops over a pattern's match ends, which are events in rising order.
/// Inputs and outputs need a `Buffer`'s slack.
struct SequenceKernels {
  /// Copies each end's mask to `copies`, and fills `supports[0, 32)` with the number of records
  /// that have each bit. Returns the frequent bits. `records` is by event, or null if every end is
  /// in a record of its own.
  std::uint32_t (*count)(const std::uint32_t* masks, const std::uint32_t* records,
                         const std::uint32_t* ends, std::size_t size, std::uint32_t min_support,
                         std::uint32_t* copies, std::uint32_t* supports);

  /// Copies the ends whose mask has `bit`, and returns their number.
  std::size_t (*select)(const std::uint32_t* copies, const std::uint32_t* ends, std::size_t size,
                        std::uint32_t bit, std::uint32_t* out);

  /// Events with an item are those whose `values[event] & mask` is `wanted`.
  struct Finder {
    const std::uint32_t* values;
    std::uint32_t mask;
    std::uint32_t wanted;
  };

  /// Moves each end on to the next event with the item, which must exist.
  void (*advance)(Finder finder, std::uint32_t* ends, std::size_t size);

  /// Lists once each event with the item that is within reach of an end; returns their number.
  std::size_t (*collect)(Finder finder, const std::uint32_t* reaches, const std::uint32_t* ends,
                         std::size_t size, std::uint32_t* out);

  template <SimdLevel>
  static const SequenceKernels& at();
};

}  // namespace sentei
