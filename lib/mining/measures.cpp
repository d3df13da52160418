#include "lib/mining/measures.h"

#include <cmath>
#include <limits>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"
#include "lib/mining/pattern_columns.h"
#include "lib/search/alphabet.h"

namespace sentei {
namespace {

std::optional<ClassCounter> counter_for(const Forest& forest, const MiningJob& job,
                                        const WholeCorpus* whole) {
  if (!job.needs_classes()) return std::nullopt;
  return whole != nullptr ? ClassCounter(whole->sizes, job.per) : ClassCounter(forest, job.per);
}

std::vector<Lengths> document_lengths(const Forest& forest, const Classes& classes) {
  std::vector<Lengths> lengths(classes.count());
  Count words = 0;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    words += forest.word_count(record);
    if (record + 1 == forest.record_count() ||
        forest.document(record + 1) != forest.document(record))
      ++lengths[classes.of(record)][std::exchange(words, 0)];
  }
  return lengths;
}

/// Null if neither the score nor the test allows for lengths by a model.
std::unique_ptr<LengthOdds> lengths_for(const Forest& forest, View view, const MiningJob& job,
                                        const CorpusSizes& sizes, const ClassCounter* counter) {
  if (counter == nullptr) return nullptr;
  // The elements of a tree or a graph are neighbours, like those of an n-gram.
  const std::optional<Count> max_gap =
      elements_of(view) == Elements::kWords ? job.scope.max_gap : 0;
  if (job.significance && job.per == Per::kDocuments)
    return std::make_unique<LengthOdds>(document_lengths(forest, counter->classes()), max_gap,
                                        true);
  const bool tests_sequences =
      job.significance && job.per == Per::kWords && view == View::kSequences;
  if (job.per != Per::kLengths && !tests_sequences) return nullptr;
  std::vector<Lengths> lengths;
  for (const auto& [name, size] : sizes.classes) lengths.push_back(size.lengths);
  return std::make_unique<LengthOdds>(std::move(lengths), max_gap);
}

}  // namespace

Measures::Measures(const Forest& forest, View view, const MiningJob& job, const WholeCorpus* whole)
    : forest_(forest),
      has_records_(whole == nullptr),
      sizes_(whole != nullptr ? whole->sizes : CorpusSizes(forest)),
      counter_(counter_for(forest, job, whole)),
      lengths_(lengths_for(forest, view, job, sizes_, counter())),
      score_(job.by, counter(), job.per == Per::kLengths ? lengths_.get() : nullptr) {
  if (const ClassCounter* const classes = counter(); classes != nullptr && job.significance)
    test_.emplace(*classes, sizes_, lengths_.get(), whole == nullptr ? &forest : nullptr);
  if (job.has_column_with(PatternColumn::kNeedsAssociation)) {
    association_.emplace(whole != nullptr ? whole->frequencies : label_frequencies(forest, view),
                         sizes_, view);
  }
  if (job.has_column_with(PatternColumn::kNeedsClasses) && counter() == nullptr)
    throw UsageError(mention("rates and effect sizes need a contrast, such as `by` g2"));
  if (job.has_column_with(PatternColumn::kNeedsDispersion))
    dispersion_.emplace(forest, view, counter() != nullptr ? &counter()->classes() : nullptr);
  if (job.sort_by.empty() || job.sort_by == "score") return;
  order_ = pattern_column(job.sort_by);
  if (order_ == nullptr || order_->measure == nullptr || (job.sort_by == "p" && !test_))
    throw UsageError(excerpt(job.sort_by) + " is no numeric column of these results");
}

EffectSize Measures::effect(const Candidate& candidate, Evidence& evidence) const {
  const ClassCounts counts = counter()->count(evidence);
  const ClassId own = score_.leaning(counts, candidate.size()).class_id;
  EffectSize effect;
  for (ClassId id = 0; id < counts.size(); ++id) {
    (id == own ? effect.inside : effect.outside) += static_cast<double>(counts[id]);
    (id == own ? effect.inside_size : effect.outside_size) +=
        static_cast<double>(counter()->size(id));
  }
  return effect;
}

std::function<bool(ClassId)> Measures::favoured(const Candidate& candidate,
                                                Evidence& evidence) const {
  if (counter() == nullptr) return [](ClassId /*id*/) { return true; };
  const Score::Leaning leaning = score_.leaning(counter()->count(evidence), candidate.size());
  return [leaning](ClassId id) { return (id == leaning.class_id) == leaning.towards; };
}

Score::Rating Measures::rate(const Candidate& candidate, Evidence& evidence) const {
  if (order_ == nullptr) return score_.rate(candidate, evidence);
  constexpr double kMost = std::numeric_limits<double>::max();
  const double value = order_->measure(*this, candidate, evidence);
  const double rating = std::isnan(value)                        ? -kMost
                        : order_->has(PatternColumn::kLowIsBest) ? -value
                                                                 : value;
  return {rating, order_->has(PatternColumn::kNeverRises) ? rating : kMost};
}

Count Measures::support_needed(double rating) const {
  if (order_ == nullptr) return score_.support_needed(rating);
  return order_->has(PatternColumn::kAtMostSupport) && rating > 1 ? static_cast<Count>(rating) : 1;
}

}  // namespace sentei
