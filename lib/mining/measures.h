#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/criteria/association.h"
#include "lib/criteria/class_test.h"
#include "lib/criteria/dispersion.h"
#include "lib/criteria/effect_size.h"
#include "lib/criteria/score.h"
#include "lib/mining/mining_job.h"

namespace sentei {

/// Of a corpus in parts.
struct WholeCorpus {
  CorpusSizes sizes;
  std::vector<Total> frequencies;  ///< By label; see `label_frequencies`.
};

/// The measures of one job on one corpus.
class Measures {
 public:
  /// Borrows the forest, which only names the labels if `whole` is given. Throws `Error` if the job
  /// needs classes that the corpus lacks.
  Measures(const Forest& forest, View view, const MiningJob& job,
           const WholeCorpus* whole = nullptr);
  Measures(const Measures&) = delete;
  Measures& operator=(const Measures&) = delete;

  /// Null unless the job is a contrast,
  [[nodiscard]] const ClassCounter* counter() const { return counter_ ? &*counter_ : nullptr; }
  /// or a test.
  [[nodiscard]] const ClassTest* test() const { return test_ ? &*test_ : nullptr; }
  [[nodiscard]] const Score& score() const { return score_; }

  [[nodiscard]] const Forest& forest() const { return forest_; }
  [[nodiscard]] bool has_records() const { return has_records_; }
  [[nodiscard]] const CorpusSizes& sizes() const { return sizes_; }
  /// Only if a column of the job needs it.
  [[nodiscard]] const Association& association() const { return association_.value(); }
  [[nodiscard]] const Dispersion& dispersion() const { return dispersion_.value(); }

  /// Of a contrast: the class that gives the score, against the rest.
  [[nodiscard]] EffectSize effect(const Candidate& candidate, Evidence& evidence) const;
  /// Tells the classes that a pattern favours. With no contrast, that is all.
  [[nodiscard]] std::function<bool(ClassId)> favoured(const Candidate& candidate,
                                                      Evidence& evidence) const;

  /// By what ranks the job's patterns; higher is better.
  [[nodiscard]] Score::Rating rate(const Candidate& candidate, Evidence& evidence) const;
  /// The least support with which any pattern could rate this high.
  [[nodiscard]] Count support_needed(double rating) const;

 private:
  const Forest& forest_;
  bool has_records_;
  CorpusSizes sizes_;
  std::optional<ClassCounter> counter_;
  std::unique_ptr<LengthOdds> lengths_;
  std::optional<ClassTest> test_;
  Score score_;
  std::optional<Association> association_;
  std::optional<Dispersion> dispersion_;
  const PatternColumn* order_ = nullptr;  // Null when the score ranks.
};

}  // namespace sentei
