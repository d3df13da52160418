#pragma once

// One round of a level-wise search, as the parts see it.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "lib/criteria/rates.h"
#include "lib/distributed/cluster.h"
#include "lib/distributed/lexicon.h"
#include "lib/distributed/part_walk.h"
#include "lib/mining/kind.h"

namespace sentei {

/// These change how many rounds a search takes and how much each sends, but never its result.
struct RoundTuning {
  /// How much of the threshold is shared out among the parts as slack, below 100 or at it. With
  /// more, parts propose less. With less, more proposals can be dropped unasked: the asker hears of
  /// no pattern whose support is below the rest of the threshold.
  unsigned slack_percent = 80;
  /// The proposals up to which a part looks further than one level,
  std::size_t budget = 300'000;
  /// and likewise for a part with no slack, most of whose proposals come to nothing.
  std::size_t budget_without_slack = 30'000;
  /// The patterns that one round asks about. It bounds the memory of the asker.
  std::size_t frontier = 250'000;

  static auto fields(auto& self) {
    return std::tie(self.slack_percent, self.budget, self.budget_without_slack, self.frontier);
  }
};

/// What goes out with every frontier of a job.
struct RoundSetup {
  std::string kind;
  Lexicon lexicon;
  std::vector<bool> excluded;  ///< By label, or empty.
  std::optional<Count> max_gap;
  /// Every result holds a label from each of these lists, so other records need no search.
  std::vector<std::vector<LabelId>> required;
  std::vector<std::string> classes;  ///< In byte order.
  Sampling sampling;                 ///< For a layout with rates.
  Total records = 0;                 ///< Of the whole corpus.
  RoundTuning tuning;

  /// For a part that the lexicon has unpacked.
  [[nodiscard]] PatternLimits scope_in(const Forest& part, std::size_t max_size) const;
  /// The place in `classes` of each of the part's own classes.
  [[nodiscard]] std::vector<std::size_t> class_places(const Forest& part) const;

  static auto fields(auto& self) {
    return std::tie(self.kind, self.lexicon, self.excluded, self.max_gap, self.required,
                    self.classes, self.sampling, self.records, self.tuning);
  }
};

[[nodiscard]] std::unique_ptr<Answer> answer_to(Frontier frontier, RoundSetup setup,
                                                PartSearch search_part);

}  // namespace sentei
