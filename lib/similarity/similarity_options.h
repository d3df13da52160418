#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lib/corpus/ids.h"

namespace sentei {

enum class Measure : std::uint8_t { kGrams, kPairs, kSpacedPairs, kEdit };
inline constexpr std::array<std::string_view, 4> kMeasureNames{"grams", "pairs", "spaced-pairs",
                                                               "edit"};

/// The names follow the options of `sentei compare`.
struct SimilarityOptions {
  static constexpr Count kMaxGramSide = 16;
  static constexpr Count kMaxHashes = 100'000;

  Measure measure = Measure::kPairs;
  Count p = 1;
  Count q = 2;
  bool set = false;
  Count hashes = 0;  ///< 0 for no sketches.
  bool two_smallest = false;
  Count seed = 1;

  bool operator==(const SimilarityOptions&) const = default;

  [[nodiscard]] bool counts_pairs() const {
    return measure == Measure::kPairs || measure == Measure::kSpacedPairs;
  }
};

}  // namespace sentei
