#include "learners/evaluation/scorecard.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "learners/model/prediction.h"

namespace sentei {
namespace {

double share(double part, double whole) { return whole == 0 ? 0 : part / whole; }

/// The least probability counted keeps the loss finite for a class that the model lacks.
double surprise(double probability) { return -std::log(std::max(probability, 1e-15)); }

/// The chance that a record with the name ranks above one without, a tie counting half.
std::optional<double> area_under_curve(std::vector<std::pair<double, bool>> ranking) {
  std::ranges::sort(ranking);
  double with = 0;
  double without = 0;
  double wins = 0;
  for (auto tie = ranking.begin(); tie != ranking.end();) {
    const auto middle = std::lower_bound(tie, ranking.end(), std::pair{tie->first, true});
    const auto end = std::upper_bound(tie, ranking.end(), std::pair{tie->first, true});
    const auto lacking = static_cast<double>(middle - tie);
    const auto having = static_cast<double>(end - middle);
    wins += having * (without + lacking / 2);
    with += having;
    without += lacking;
    tie = end;
  }
  return with * without == 0 ? std::nullopt : std::optional(wins / (with * without));
}

}  // namespace

Scorecard::Scorecard(const Model& model, const Forest& forest, std::optional<double> threshold)
    : target_(model.target), records_(forest.record_count()) {
  Predictions predictions(model, forest);
  predictions.set_threshold(threshold);
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    if (target_ == Target::kNumber) {
      numbers_.emplace_back(number_of(forest, record), predictions.score(record, 0));
      continue;
    }
    const std::vector<std::string_view> actual = names_of(forest, record, target_);
    const auto has = [&](std::string_view name) { return std::ranges::count(actual, name) > 0; };
    for (const std::string_view name : actual) ++names_[std::string(name)].actual;

    const std::vector<std::size_t> chosen = predictions.chosen(record);
    std::size_t right = 0;
    for (const std::size_t i : chosen) {
      OfName& own = names_[model.classes[i]];
      ++own.predicted;
      own.right += has(model.classes[i]) ? 1 : 0;
      right += has(model.classes[i]) ? 1 : 0;
    }
    right_ += right == chosen.size() && right == actual.size() ? 1 : 0;

    const std::vector<double> probabilities = predictions.probabilities(record);
    double of_truth = 0;
    for (std::size_t i = 0; i < probabilities.size(); ++i) {
      const bool holds = has(model.classes[i]);
      names_[model.classes[i]].ranking.emplace_back(probabilities[i], holds);
      if (holds) of_truth = probabilities[i];
      if (target_ == Target::kLabels) {
        log_loss_ += surprise(holds ? probabilities[i] : 1 - probabilities[i]) /
                     static_cast<double>(probabilities.size());
      }
    }
    if (target_ != Target::kClass) continue;
    log_loss_ += surprise(of_truth);
    ++confusion_[{std::string(actual[0]), model.classes[chosen[0]]}];
  }
}

void Scorecard::add(const Scorecard& other) {
  records_ += other.records_;
  right_ += other.right_;
  log_loss_ += other.log_loss_;
  for (const auto& [name, theirs] : other.names_) {
    OfName& own = names_[name];
    own.right += theirs.right;
    own.actual += theirs.actual;
    own.predicted += theirs.predicted;
    own.ranking.insert(own.ranking.end(), theirs.ranking.begin(), theirs.ranking.end());
  }
  for (const auto& [classes, count] : other.confusion_) confusion_[classes] += count;
  numbers_.insert(numbers_.end(), other.numbers_.begin(), other.numbers_.end());
}

std::vector<Metric> Scorecard::headline() const {
  if (target_ == Target::kNumber) {
    double mean = 0;
    double spread = 0;
    double error = 0;
    for (const auto& [actual, predicted] : numbers_) mean += actual / records_;
    for (const auto& [actual, predicted] : numbers_) {
      spread += std::pow(actual - mean, 2);
      error += std::pow(actual - predicted, 2);
    }
    return {{"r2", share(spread - error, spread)}, {"rmse", std::sqrt(share(error, records_))}};
  }
  double f1s = 0;
  double occurring = 0;
  for (const auto& [name, own] : names_) {
    f1s += own.f1();
    occurring += own.occurs() ? 1 : 0;
  }
  return {{"accuracy", share(right_, records_)}, {"macro_f1", share(f1s, occurring)}};
}

std::vector<Metric> Scorecard::details() const {
  if (target_ == Target::kNumber) {
    double error = 0;
    for (const auto& [actual, predicted] : numbers_) error += std::abs(actual - predicted);
    return {{"mae", share(error, records_)}};
  }

  OfName all;
  double areas = 0;
  double ranked = 0;
  std::vector<std::string> occurring;
  std::vector<Metric> by_name;
  for (const auto& [name, own] : names_) {
    if (!own.occurs()) continue;
    occurring.push_back(name);
    all = {all.right + own.right, all.actual + own.actual, all.predicted + own.predicted};
    const std::optional<double> area = area_under_curve(own.ranking);
    areas += area.value_or(0);
    ranked += area ? 1 : 0;
    by_name.insert(by_name.end(), {{"precision:" + name, share(own.right, own.predicted)},
                                   {"recall:" + name, share(own.right, own.actual)},
                                   {"f1:" + name, own.f1()},
                                   {"records:" + name, own.actual}});
  }

  std::vector<Metric> metrics;
  if (ranked > 0) metrics.push_back({"auc", areas / ranked});
  metrics.push_back({"log_loss", share(log_loss_, records_)});
  if (target_ == Target::kLabels) metrics.push_back({"micro_f1", all.f1()});
  metrics.insert(metrics.end(), by_name.begin(), by_name.end());
  if (target_ == Target::kLabels) return metrics;
  for (const std::string& actual : occurring) {
    for (const std::string& predicted : occurring) {
      const auto count = confusion_.find({actual, predicted});
      metrics.push_back({fmt::format("confusion:{}->{}", actual, predicted),
                         count == confusion_.end() ? 0 : count->second});
    }
  }
  return metrics;
}

}  // namespace sentei
