#pragma once

#include <atomic>
#include <cstddef>
#include <limits>

#include "lib/search/pattern.h"

namespace sentei {

/// The score and size of the worst pattern that is still among the best. Any thread may read it
/// while one raises it.
class Bar {
 public:
  /// Whether a pattern of this score and size might still get in.
  [[nodiscard]] bool admits(double score, std::size_t size) const {
    // The size is stored first and loaded last, so it is never older than the score.
    const double bar = score_.load();
    return score > bar || (score == bar && size <= size_.load());
  }
  [[nodiscard]] double score() const { return score_.load(); }

  /// Does nothing if the bar is higher already.
  void raise(double score, std::size_t size) {
    if (!admits(score, size)) return;
    size_ = size;
    score_ = score;
  }

 private:
  std::atomic<double> score_ = -std::numeric_limits<double>::infinity();
  std::atomic<std::size_t> size_ = kAnySize;
};

}  // namespace sentei
