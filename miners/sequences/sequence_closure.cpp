#include "miners/sequences/sequence_closure.h"

#include <algorithm>

namespace sentei {

bool SequenceClosure::is_dominated(std::span<const Step> steps, std::span<const RecordId> records) {
  alignments_.set_pattern(steps);
  alignments_.set_records(records, /*earliest_end=*/true);
  const Quota all{records.size(), records.size(), records.size()};
  const std::size_t elements = alignments_.element_count();
  for (std::size_t i = elements; i-- > 0;) {
    if (inserts_before(i, all) || (i + 1 < elements && joins(i, all))) return true;
  }
  return index_.joins() && always_joins_last(records.size());
}

bool SequenceClosure::has_twin(std::span<const Step> steps, std::span<const RecordId> records,
                               std::size_t least, std::size_t most) {
  alignments_.set_pattern(steps);
  // An event put in the middle can bridge a gap that was too wide, and so match in other records.
  if (index_.limits_gaps() && alignments_.element_count() > 1) records = records_of_rarest(steps);
  alignments_.set_records(records);
  const Quota quota{records.size(), least, most};
  for (std::size_t i = 0; i < alignments_.element_count(); ++i) {
    if (inserts_before(i, quota) || joins(i, quota)) return true;
  }
  return false;
}

bool SequenceClosure::has_relabelled_twin(const Vocabulary& labels, std::span<const Step> steps,
                                          std::span<const RecordId> records) {
  // Where an event has several words, its items do not say which word they belong to.
  if (index_.joins()) return false;
  alignments_.set_pattern(steps);
  alignments_.set_records(records);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Vocabulary::Tag layer = labels.tag(steps[i].label);
    const auto offer = [&](std::size_t row, auto add) {
      alignments_.for_each_between(row, i, i + 1, [&](Event event) {
        if (!alignments_.matches(i, event)) return;
        for (const Item item : index_.items(event)) {
          if (labels.tag(alphabet_.labels()[item]) < layer) add(item);
        }
      });
    };
    if (layer > 0 && tally_.any_within(records.size(), records.size(), records.size(), offer))
      return true;
  }
  return false;
}

bool SequenceClosure::inserts_before(std::size_t element, Quota quota) {
  if (quota.least == quota.rows && !index_.limits_gaps())
    return always_inserts_before(element, quota.rows);
  return tally_.any_within(quota.rows, quota.least, quota.most, [&](std::size_t row, auto add) {
    alignments_.for_each_between(row, element, element, [&](Event event) {
      for (const Item item : index_.items(event)) add(item);
    });
  });
}

/// When every row must have the item, an intersection does for a tally.
bool SequenceClosure::always_inserts_before(std::size_t element, std::size_t rows) {
  common_.clear();
  common_.append(alignments_.items_before(0, element));
  for (std::size_t row = 1; row < rows && !common_.empty(); ++row) {
    ++stamp_;
    for (const Item item : alignments_.items_before(row, element)) stamps_[item] = stamp_;
    Item* kept = common_.begin();
    for (const Item item : common_) {
      *kept = item;
      kept += stamps_[item] == stamp_ ? 1 : 0;
    }
    common_.commit(kept);
  }
  return !common_.empty();
}

bool SequenceClosure::joins(std::size_t element, Quota quota) {
  if (!index_.joins()) return false;
  return tally_.any_within(quota.rows, quota.least, quota.most, [&](std::size_t row, auto add) {
    alignments_.for_each_between(row, element, element + 1, [&](Event event) {
      if (!alignments_.matches(element, event)) return;
      for (const Item item : index_.items(event)) {
        if (!std::ranges::binary_search(alignments_.element(element), item)) add(item);
      }
    });
  });
}

/// A descendant may move the last element to any later match, so the item must be in all of those.
/// It must also be one that descendants can no longer add themselves.
bool SequenceClosure::always_joins_last(std::size_t rows) {
  const std::size_t last = alignments_.element_count() - 1;
  const std::span<const Item> own = alignments_.element(last);
  bool first = true;
  for (std::size_t row = 0; row < rows && (first || !common_.empty()); ++row) {
    alignments_.for_each_between(row, last, last + 1, [&](Event event) {
      if (!alignments_.matches(last, event)) return;
      const std::span<const Item> items = index_.items(event);
      if (std::exchange(first, false)) {
        common_.clear();
        common_.commit(std::set_difference(items.begin(), std::ranges::find(items, own.back()),
                                           own.begin(), own.end(), common_.room(items.size())));
      }
      common_.commit(std::remove_if(common_.begin(), common_.end(), [&](Item item) {
        return !std::ranges::binary_search(items, item);
      }));
    });
  }
  return !common_.empty();
}

std::span<const RecordId> SequenceClosure::records_of_rarest(std::span<const Step> steps) {
  Item rarest = 0;
  for (const Step& step : steps) rarest = std::max(rarest, alphabet_.rank(step.label));
  records_.clear();
  for (const Event event : index_.events_with(rarest)) {
    const RecordId record = index_.records()[event];
    if (records_.empty() || records_.back() != record) records_.push_back(record);
  }
  return records_;
}

}  // namespace sentei
