#include "lib/formats/record_filter.h"

#include <fmt/ranges.h>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::size_t kMostSamples = 20;

}  // namespace

RecordFilter::RecordFilter(const std::vector<std::string>& conditions) {
  for (const std::string& text : conditions) conditions_.emplace_back(mention("`where`"), text);
}

bool RecordFilter::asks_for(std::string_view key) const {
  return std::ranges::count(conditions_, key, &Condition::key) > 0;
}

bool RecordFilter::keeps(const std::function<std::string_view(std::string_view)>& comment,
                         Findings& findings) const {
  bool kept = true;
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    auto& [met, samples] = findings[i];
    const std::string value = to_composed(comment(conditions_[i].key));
    const bool holds = conditions_[i].holds_for(value);
    if (holds != conditions_[i].negated) met.insert(value);
    if (!value.empty() && samples.size() < kMostSamples) samples.insert(excerpt(value));
    kept = kept && holds;
  }
  return kept;
}

void RecordFilter::add(const Findings& more, Findings& findings) {
  findings.resize(more.size());
  for (std::size_t i = 0; i < more.size(); ++i) {
    findings[i].met.insert(more[i].met.begin(), more[i].met.end());
    for (const std::string& sample : more[i].samples) {
      if (findings[i].samples.size() < kMostSamples) findings[i].samples.insert(sample);
    }
  }
}

void RecordFilter::check_all_were_met(const Findings& findings) const {
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    const Condition& condition = conditions_[i];
    const auto& [met, samples] = findings[i];
    if (samples.empty())
      throw Error(
          mention("`where`: no record has a comment {}; give the whole key, as meta::genre for "
                  "'# meta::genre = news'",
                  excerpt(condition.key)));
    if (!met.empty() || condition.negated) continue;
    throw Error(mention("`where`: no record has the {} {}; values include {}", condition.key,
                        excerpt(condition.values.front()), fmt::join(samples, ", ")));
  }
}

std::vector<std::string> RecordFilter::values_not_met(const Findings& findings) const {
  std::vector<std::string> missed;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (const std::string& value : conditions_[i].values) {
      if (!findings[i].met.contains(value))
        missed.push_back(conditions_[i].key + " " + excerpt(value));
    }
  }
  return missed;
}

}  // namespace sentei
