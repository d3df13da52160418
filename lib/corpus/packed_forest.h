#pragma once

// Records as bytes that carry their own labels, for passing between processes.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/forest_builder.h"

namespace sentei {

/// Packs selections from one forest, each in time that does not depend on the rest.
class RecordPacker {
 public:
  /// Borrows the forest.
  explicit RecordPacker(const Forest& forest);

  [[nodiscard]] std::string pack(std::span<const RecordId> records);

 private:
  const Forest& forest_;
  // The numbers that labels and edges have in the selection being packed.
  std::vector<std::uint32_t> labels_;
  std::vector<std::uint32_t> edges_;
};

[[nodiscard]] std::string pack_forest(const Forest& forest);

/// An empty builder with the layers of packed records.
[[nodiscard]] ForestBuilder builder_for(std::string_view packed);

/// The records of one or more packs, in order.
[[nodiscard]] Forest unpack_forest(std::span<const std::string> packs);

/// Appends packed records. Labels that the builder knows already keep their numbers.
void unpack_records(std::string_view packed, ForestBuilder& builder);

}  // namespace sentei
