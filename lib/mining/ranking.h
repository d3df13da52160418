#pragma once

#include <cstddef>

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "lib/mining/bar.h"

namespace sentei {

/// A pattern with its finished row. Better ones have a higher score, then a smaller size, then
/// earlier text; no two patterns tie, so a ranking never depends on the order of the search.
class RankedRow {
 public:
  RankedRow(double score, std::size_t size, std::string_view pattern, std::string_view row);

  [[nodiscard]] double score() const { return score_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view row() const { return std::string_view(text_).substr(0, row_end_); }
  [[nodiscard]] std::string_view pattern() const {
    return std::string_view(text_).substr(pattern_begin_, pattern_length_);
  }

  [[nodiscard]] bool beats(const RankedRow& other) const {
    if (score_ != other.score_) return score_ > other.score_;
    return size_ != other.size_ ? size_ < other.size_ : pattern() < other.pattern();
  }

 private:
  double score_;
  std::string text_;  // The row, followed by the pattern unless the row holds it as it is.
  std::uint32_t size_;
  std::uint32_t row_end_;
  std::uint32_t pattern_begin_;
  std::uint32_t pattern_length_;
};

/// The best patterns so far, shared by all workers, and the bar that another must clear.
class Ranking {
 public:
  static constexpr std::size_t kAll = ~std::size_t{0};

  explicit Ranking(std::size_t capacity) : capacity_(capacity) {}

  [[nodiscard]] const Bar& bar() const { return bar_; }
  [[nodiscard]] bool keeps_all() const { return capacity_ == kAll; }

  /// Takes the rows and leaves `rows` empty.
  void offer(std::vector<RankedRow>& rows);

  /// Forgets the rows but keeps the bar, for a search that will meet them all again.
  void restart() { rows_.clear(); }

  /// Best first.
  [[nodiscard]] std::vector<RankedRow> take_rows();

 private:
  std::size_t capacity_;
  Bar bar_;
  alignas(64) std::mutex mutex_;
  std::vector<RankedRow> rows_;  // Unless all are kept, a heap with the worst on top.
};

}  // namespace sentei
