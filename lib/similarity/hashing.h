#pragma once

#include <cstdint>

namespace sentei {

/// Labels, grams and pairs are known by 64-bit hashes of their text and a seed. Saved indexes and
/// users' sketches hold these, so the functions here must never change.
using Hash = std::uint64_t;

/// SplitMix64's finaliser.
constexpr Hash scramble(Hash value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

/// The order of the two matters.
constexpr Hash combine(Hash first, Hash second) {
  return scramble(first * 0x9E3779B97F4A7C15 + second + 1);
}

}  // namespace sentei
