#pragma once

#include <cstdint>

namespace sentei {

using NodeId = std::uint32_t;
using RecordId = std::uint32_t;  ///< From 0, among the records that were kept.
using LabelId = std::uint32_t;   ///< Distinct across layers.
using EdgeId = std::uint16_t;
using ClassId = std::uint32_t;
using Count = std::uint32_t;
using Total = std::uint64_t;  ///< A count over a corpus that may be larger than one forest.

/// No node, label, class or record.
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};
inline constexpr EdgeId kNoEdge = 0;

/// What a corpus is read as. Parsed text serves as each.
enum class View : std::uint8_t { kTrees, kSets, kSequences, kGraphs };

/// Where a dependent stands from its head.
enum class Side : std::uint8_t { kUnknown, kLeft, kRight };

}  // namespace sentei
