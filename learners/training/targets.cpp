#include "learners/training/targets.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "lib/base/mention.h"
#include "lib/base/unicode.h"
#include "lib/corpus/forest_builder.h"

namespace sentei {
namespace {

void set_numbers(const Forest& forest, Targets& targets) {
  std::vector<double> numbers(targets.records());
  double squares = 0;
  for (RecordId record = 0; record < numbers.size(); ++record) {
    numbers[record] = number_of(forest, record);
    targets.mean += targets.sample_weights[record] * numbers[record] / targets.records();
  }
  for (RecordId record = 0; record < numbers.size(); ++record)
    squares += targets.sample_weights[record] * std::pow(numbers[record] - targets.mean, 2);
  if (squares > 0) targets.spread = std::sqrt(squares / targets.records());
  for (const double number : numbers) {
    targets.values.push_back({0, static_cast<float>((number - targets.mean) / targets.spread)});
    targets.starts.push_back(targets.values.size());
  }
  targets.names = {"value"};
}

/// Returns the weight of the records that have each name.
std::vector<double> set_names(const Forest& forest, Target target, Targets& targets) {
  require_some_class(forest);
  std::set<std::string_view> met;
  for (RecordId record = 0; record < targets.records(); ++record) {
    for (const std::string_view name : names_of(forest, record, target)) met.insert(name);
  }
  std::vector<std::string>& names = targets.names = {met.begin(), met.end()};
  if (names.empty()) throw Error("no record has a label");
  constexpr std::size_t kFew = 20;
  if (target == Target::kClass && names.size() > kFew && 2 * names.size() > targets.records()) {
    throw Error(mention(
        "{} records have {} classes, such as {}; are these ids? For numbers or lists, set `target`",
        targets.records(), names.size(), excerpt(names[0])));
  }

  const std::size_t unscored = target == Target::kClass && names.size() == 2 ? 1 : 0;
  targets.outputs = names.size() - unscored;
  std::vector<double> totals(names.size());
  for (RecordId record = 0; record < targets.records(); ++record) {
    for (const std::string_view name : names_of(forest, record, target)) {
      const auto place = static_cast<std::size_t>(
          std::lower_bound(names.begin(), names.end(), name) - names.begin());
      totals[place] += targets.sample_weights[record];
      if (place >= unscored)
        targets.values.push_back({static_cast<std::uint32_t>(place - unscored), 1});
    }
    targets.starts.push_back(targets.values.size());
  }
  return totals;
}

}  // namespace

Classes strata_of(const Forest& forest, Target target) {
  if (target == Target::kClass) return Classes(forest);
  ForestBuilder alike;
  for (RecordId record = 0; record < forest.record_count(); ++record)
    alike.end_record({.class_name = "all"});
  return Classes(alike.forest(), 1);
}

Targets::Targets(const Forest& forest, const TrainingOptions& options)
    : strata(strata_of(forest, options.target)), sample_weights(options.sample_weights) {
  sample_weights.resize(records(), 1);
  const double usual =
      std::accumulate(sample_weights.begin(), sample_weights.end(), 0.0) / records();
  for (double& weight : sample_weights) weight /= usual;
  if (options.target == Target::kNumber) {
    set_numbers(forest, *this);
    class_weights = {1};
    return;
  }

  const std::vector<double> totals = set_names(forest, options.target, *this);
  class_weights.assign(names.size(), 1);
  for (const auto& [name, weight] : options.class_weights) {
    const auto known = std::ranges::find(names, to_composed(name));
    if (known == names.end()) {
      throw UsageError(mention("`class_weight`: {} is none of the classes {}", excerpt(name),
                               fmt::join(names, ", ")));
    }
    class_weights[known - names.begin()] = weight;
  }
  for (std::size_t i = 0; options.balanced && i < names.size(); ++i) {
    // A label is weighed against its own absence, and a class against the others.
    if (options.target == Target::kLabels) class_weights[i] *= std::max(records() - totals[i], 1.0);
    class_weights[i] /= totals[i];
  }
}

}  // namespace sentei
