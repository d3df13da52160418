#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/criteria/all_of.h"
#include "lib/criteria/class_counts.h"
#include "lib/search/control.h"
#include "lib/search/pattern_limits.h"

namespace sentei {

struct PatternColumn;

/// A criterion that is given each pattern's text, which makes it slow.
using TextCriterion = std::function<Verdict(const Candidate&, std::string_view text, Evidence&)>;

/// Which patterns to find, and how to write them. The names follow the options of `sentei mine`.
struct MiningJob {
  PatternLimits scope;
  std::size_t min_size = 1;
  Count min_documents = 1;

  /// Labels by name: `take`, or with layers also `lemma=take`.
  std::vector<std::string> contains;  ///< All of these.
  std::vector<std::string> excludes;
  std::vector<std::string> roots;  ///< Any of these.

  std::string by = "support";
  Per per = Per::kRecords;
  bool shows_classes = false;  ///< A contrast or a test shows them in any case.
  std::optional<double> min_score;
  std::optional<double> significance;

  /// The caller's own.
  AllOf criteria;
  TextCriterion text_criterion;

  bool count_only = false;
  bool sort = false;
  std::string sort_by;  ///< A numeric column, which then ranks in place of the score.
  std::optional<std::size_t> top;
  bool caller_sorts = false;  ///< Without `top`, the rows then stream in search order.
  std::string format = "tsv";
  std::vector<std::string> columns;
  /// These follow the named columns.
  std::vector<const PatternColumn*> own_columns;

  [[nodiscard]] bool has_column(std::string_view name) const {
    return sort_by == name || std::find(columns.begin(), columns.end(), name) != columns.end();
  }
  [[nodiscard]] bool needs_classes() const {
    return shows_classes || by != "support" || significance;
  }
  [[nodiscard]] bool sorts_all() const { return !top && (sort || !sort_by.empty()); }
  /// `trait` is a `PatternColumn::Trait`.
  [[nodiscard]] bool has_column_with(unsigned trait) const;
  [[nodiscard]] bool counts_documents() const;
};

struct MiningResult {
  std::string patterns;  ///< Their number, in decimal.
  /// If it is not 0, the search needed this default limit on size; see `mine_within_reason`.
  std::size_t size_limit = 0;
  /// Of a job with `significance`.
  struct Test {
    std::uint64_t correction = 0;  ///< What the significance was divided by.
    bool takes_documents = false;
    std::array<Count, 2> units{};
    bool can_conclude = true;
  } test;
  /// Of a contrast, in what it counts.
  std::vector<Total> class_sizes;
  /// These two explain an empty result.
  std::size_t frequent_labels = 0;
  Count highest_support = 0;
};

/// `mine<Space>` for one space.
using Miner = MiningResult (*)(const Forest&, const MiningJob&, const SearchControl&);

}  // namespace sentei
