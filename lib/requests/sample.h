#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <set>

#include "lib/corpus/ids.h"

namespace sentei {

/// A random choice of some of the numbers below `total`, or else all of them.
class Sample {
 public:
  Sample(Total total, std::optional<std::size_t> size, std::uint64_t seed)
      : size_(std::min<Total>(total, size.value_or(total))), is_whole_(size_ == total) {
    // This is Floyd's method. The standard's distributions differ from library to library.
    std::mt19937_64 random(seed);
    for (Total last = total - size_; last < total && !is_whole_; ++last) {
      if (!chosen_.insert(random() % (last + 1)).second) chosen_.insert(last);
    }
  }

  [[nodiscard]] Total size() const { return size_; }
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  /// Whether it has any number from `begin` up to `end`.
  [[nodiscard]] bool has_any(Total begin, Total end) const {
    if (is_whole_) return begin < end;
    const auto next = chosen_.lower_bound(begin);
    return next != chosen_.end() && *next < end;
  }
  [[nodiscard]] bool has(Total number) const { return has_any(number, number + 1); }

 private:
  Total size_;
  bool is_whole_;
  std::set<Total> chosen_;
};

}  // namespace sentei
