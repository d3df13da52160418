#include "miners/itemsets/row_projector.h"

#include <algorithm>
#include <cstring>

#include "miners/itemsets/itemset_kernels.h"

namespace sentei {

std::span<const Item> RowProjector::count(std::span<const Prefix> rows, Count min_support) {
  // With the rows end to end, the loops over items have no row ends to mispredict.
  constexpr std::size_t kBlock = 16;
  constexpr std::size_t kAhead = 8;
  rows_ = rows;
  items_.clear();
  row_of_.clear();
  pairs_ = 0;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    __builtin_prefetch(index_.items(rows[std::min(row + kAhead, rows.size() - 1)]));
    const std::size_t length = whole_rows_ ? index_.row_length(rows[row]) : rows[row].length;
    const Item* const from = index_.items(rows[row]);
    Item* const items = items_.room(length);
    std::uint32_t* const row_of = row_of_.room(length);
    std::size_t at = 0;
    do {
      std::memcpy(items + at, from + at, kBlock * sizeof(Item));
      std::fill_n(row_of + at, kBlock, row);
      at += kBlock;
    } while (at < length);
    items_.commit(items + length);
    row_of_.commit(row_of + length);
    pairs_ += length * rows[row].length;
  }

  touched_.clear();
  Item* touched = touched_.room(std::min(items_.size(), supports_.size()));
  Count* const supports = supports_.data();
  for (const Item item : items_) {
    *touched = item;
    touched += supports[item]++ == 0 ? 1 : 0;
  }
  touched_.commit(touched);

  frequent_.clear();
  Item* frequent = frequent_.room(touched_.size());
  for (const Item item : touched_) {
    *frequent = item;
    frequent += supports[item] >= min_support ? 1 : 0;
  }
  frequent_.commit(frequent);
  return frequent_;
}

bool RowProjector::prefers_columns(std::size_t items) const {
  // In units of one vector intersection; fitted on the benchmark's data.
  constexpr std::size_t kPerPairInRow = 3;
  constexpr std::size_t kPerItem = 100;
  const std::size_t vectors = (ItemsetKernels::words_for(rows_.size()) + 7) / 8;
  return static_cast<double>(items) * static_cast<double>(items * (vectors + 1)) <=
         static_cast<double>(kPerPairInRow * pairs_ + kPerItem * items);
}

void RowProjector::deliver_rows(std::span<Extension> extensions, Arena& arena) {
  std::size_t total = 1;
  for (const Extension& extension : extensions) total += extension.support;
  Prefix* const lists = arena.allocate<Prefix>(total);
  total = 1;
  for (Extension& extension : extensions) {
    targets_[extension.handle.index] = total;
    extension.handle.address = lists + total;
    total += extension.support;
  }
  std::uint32_t offset = 0;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    offset = i > 0 && row_of_[i] == row_of_[i - 1] ? offset + 1 : 0;
    std::size_t& target = targets_[items_[i]];
    lists[target] = {rows_[row_of_[i]].begin, offset};
    target += target != 0 ? 1 : 0;
  }
}

void RowProjector::deliver_columns(std::span<Extension> extensions, std::size_t words,
                                   Arena& arena) {
  const std::size_t total = (1 + extensions.size()) * words;
  std::uint64_t* const columns = arena.allocate_aligned<std::uint64_t>(total);
  std::fill_n(columns, total, 0);
  std::size_t target = 0;
  for (Extension& extension : extensions) {
    targets_[extension.handle.index] = target += words;
    extension.handle.address = columns + target;
  }
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const std::uint32_t row = row_of_[i];
    columns[targets_[items_[i]] + row / 64] |= std::uint64_t{1} << row % 64;
  }
}

void RowProjector::finish() {
  for (const Item item : touched_) supports_[item] = 0;
  for (const Item item : frequent_) targets_[item] = 0;
}

}  // namespace sentei
