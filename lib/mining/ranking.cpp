#include "lib/mining/ranking.h"

#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace sentei {
namespace {

constexpr auto kBeats = [](const RankedRow& a, const RankedRow& b) { return a.beats(b); };

}  // namespace

RankedRow::RankedRow(double score, std::size_t size, std::string_view pattern, std::string_view row)
    : score_(score),
      text_(row),
      size_(static_cast<std::uint32_t>(size)),
      row_end_(static_cast<std::uint32_t>(row.size())),
      pattern_begin_(static_cast<std::uint32_t>(std::min(row.find(pattern), row.size()))),
      pattern_length_(static_cast<std::uint32_t>(pattern.size())) {
  if (pattern_begin_ == row_end_) text_ += pattern;
}

void Ranking::offer(std::vector<RankedRow>& rows) {
  const std::scoped_lock lock(mutex_);
  for (RankedRow& row : rows) {
    rows_.push_back(std::move(row));
    if (keeps_all()) continue;
    std::ranges::push_heap(rows_, kBeats);
    if (rows_.size() > capacity_) {
      std::ranges::pop_heap(rows_, kBeats);
      rows_.pop_back();
    }
    const RankedRow& worst = rows_.front();
    if (rows_.size() == capacity_) bar_.raise(worst.score(), worst.size());
  }
  rows.clear();
}

std::vector<RankedRow> Ranking::take_rows() {
  tbb::parallel_sort(rows_, kBeats);
  return std::exchange(rows_, {});
}

}  // namespace sentei
