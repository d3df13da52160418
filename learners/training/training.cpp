#include "learners/training/training.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "learners/boosting/boosting.h"
#include "learners/linear/linear_learner.h"
#include "learners/model/rule_evidence.h"
#include "lib/corpus/forest_builder.h"

namespace sentei {
namespace {

/// Fewer held-out records than this would say too little.
constexpr double kLeastHeldOut = 30;

/// Empty unless the split will serve. Says in `training` how it was made.
std::vector<Role> validation_split(const Forest& forest, const Classes& strata,
                                   const TrainingOptions& options, Training& training) {
  const double share = options.validation;
  if (share * strata.records() < kLeastHeldOut) return {};
  const Groups groups(forest, strata, options.kind->view, options.grouping,
                      static_cast<std::size_t>(std::lround(1 / share)));
  std::vector<Role> roles = hold_out(strata, groups, share, options.seed);
  // Whole groups seldom come to the share exactly.
  training.validated =
      static_cast<double>(std::ranges::count(roles, Role::kTested)) >= kLeastHeldOut / 2;
  if (!training.validated) return {};
  training.split = groups.description();
  return roles;
}

Training train_on_all(const Forest& forest, const TrainingOptions& options) {
  const Targets targets(forest, options);
  Training training{{.kind = options.kind,
                     .max_gap = options.limits.max_gap,
                     .learner = options.learner,
                     .target = options.target,
                     .classes = targets.names}};
  for (const Ingredient& ingredient : options.mix) training.model.mix.push_back(ingredient.part);
  const std::vector<Role> roles = validation_split(forest, targets.strata, options, training);
  (options.learner == kLogistic ? learn_linear : boost_stumps)(forest, options, targets, roles,
                                                               training);
  if (options.evidence) gather_evidence(training.model, forest, options.search_control());
  return training;
}

}  // namespace

const std::vector<std::string>& learner_names() {
  static const std::vector<std::string> names{std::string(kLogistic), "adaboost", "arc-gv"};
  return names;
}

SearchControl TrainingOptions::search_control() const {
  if (!progress) return {};
  return {.progress = [this](const Progress& news) {
    progress(fmt::format("searching, {} patterns visited", news.visited));
  }};
}

TrainingOptions TrainingOptions::for_records(const std::function<bool(RecordId)>& chosen) const {
  TrainingOptions own = *this;
  const auto narrow = [&](auto& values) {
    auto all = std::exchange(values, {});
    for (RecordId record = 0; record < all.size(); ++record) {
      if (chosen(record)) values.push_back(std::move(all[record]));
    }
  };
  narrow(own.grouping.names);
  narrow(own.sample_weights);
  return own;
}

Training train(const Forest& forest, const TrainingOptions& options) {
  if (std::ranges::count(options.sample_weights, 0) == 0) return train_on_all(forest, options);
  const auto counts = [&](RecordId record) { return options.sample_weights[record] > 0; };
  const Forest weighed = select_records(forest, counts);
  if (weighed.record_count() == 0) throw Error("every record has a weight of zero");
  return train_on_all(weighed, options.for_records(counts));
}

}  // namespace sentei
