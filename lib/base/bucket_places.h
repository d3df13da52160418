#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sentei {

/// The middle step of a counting sort done in parts. `sizes[part][bucket]` becomes the place of
/// that part's first entry in that bucket. Returns where each bucket starts, and then the total.
inline std::vector<std::uint32_t> place_buckets(std::vector<std::vector<std::uint32_t>>& sizes) {
  std::vector<std::uint32_t> starts;
  std::uint32_t place = 0;
  for (std::size_t bucket = 0; bucket < sizes.front().size(); ++bucket) {
    starts.push_back(place);
    for (std::vector<std::uint32_t>& part : sizes) place += std::exchange(part[bucket], place);
  }
  starts.push_back(place);
  return starts;
}

}  // namespace sentei
