#pragma once

#include <limits>

#include "lib/similarity/edit_bounds.h"
#include "lib/similarity/edit_distance.h"
#include "lib/similarity/profiler.h"

namespace sentei {

/// Compares one tree exactly with others, under any measure. A *cost* is a distance or a negated
/// similarity, so that less is always nearer. Each thread needs its own.
class Comparer {
 public:
  static constexpr double kAnyCost = std::numeric_limits<double>::infinity();

  explicit Comparer(const SimilarityOptions& options)
      : edit_(options.measure == Measure::kEdit),
        sketches_(options.hashes > 0),
        bags_of_pairs_(options.counts_pairs() && !options.set),
        first_profiler_(options),
        second_profiler_(options) {}
  Comparer(const Comparer&) = delete;
  Comparer& operator=(const Comparer&) = delete;

  /// Turns a cost into the score that users see, and back.
  static double flip(const SimilarityOptions& options, double value) {
    return options.measure == Measure::kEdit ? value : 0 - value;
  }

  void set_first(const HashedTrees& trees, RecordId record) {
    trees.load(record, first_);
    if (edit_) {
      bound_.set_first(first_);
      distance_.set_first(first_);
    } else {
      bag_ = nullptr;  // Made when first needed, as the bounds may spare it.
      if (bags_of_pairs_) first_grams_ = &first_profiler_.grams(first_).bag();
    }
  }
  [[nodiscard]] const Tree& first() const { return first_; }

  /// A lower bound that takes far less time than the cost itself, or minus infinity.
  double bound(const HashedTrees& trees, RecordId record, double most) {
    if (!edit_ && !bags_of_pairs_) return -kAnyCost;
    trees.load(record, second_);
    return edit_ ? bound_.to(second_, whole(most))
                 : 0 - most_alike_by_pairs(*first_grams_, second_profiler_.grams(second_).bag());
  }

  /// The cost if it is at most `most`, and otherwise something more. `least` is a lower bound.
  double cost(const HashedTrees& trees, RecordId record, double least = 0, double most = kAnyCost) {
    trees.load(record, second_);
    if (edit_) return distance_.to(second_, whole(least), whole(most));
    if (bag_ == nullptr) bag_ = &first_profiler_.bag(first_);
    return 0 - bag_->jaccard(second_profiler_.bag(second_));
  }

  /// The score of the same record in two corpora. This alone is an estimate, if there are hashes.
  double score(const HashedTrees& firsts, const HashedTrees& seconds, RecordId record) {
    if (!sketches_) {
      set_first(firsts, record);
      return std::abs(cost(seconds, record, bound(seconds, record, kAnyCost)));
    }
    firsts.load(record, first_);
    seconds.load(record, second_);
    return agreement(first_profiler_.sketch(first_), second_profiler_.sketch(second_));
  }

 private:
  static int whole(double distance) {
    return static_cast<int>(std::clamp(distance, 0.0, 2.0 * EditDistance::kMaxNodes));
  }

  bool edit_;
  bool sketches_;
  bool bags_of_pairs_;
  Tree first_;
  Tree second_;
  Profiler first_profiler_;
  Profiler second_profiler_;
  const Bag* first_grams_ = nullptr;
  const Bag* bag_ = nullptr;
  TraversalBound bound_;
  EditDistance distance_;
};

}  // namespace sentei
