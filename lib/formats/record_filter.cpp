#include "lib/formats/record_filter.h"

#include <fmt/ranges.h>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"
#include "lib/formats/class_groups.h"
#include "lib/formats/read_options.h"

namespace sentei {
namespace {

constexpr std::size_t kMostSamples = 20;

}  // namespace

RecordFilter::RecordFilter(const std::vector<std::string>& conditions) {
  for (const std::string& text : conditions) conditions_.emplace_back(mention("`where`"), text);
}

RecordFilter::RecordFilter(const ReadOptions& options) : RecordFilter(options.where) {
  ends_with_groups_ =
      !options.where.empty() &&
      options.where.back() == ClassGroups(options.class_groups).condition_on(options.class_key);
}

std::string RecordFilter::option_of(std::size_t condition) const {
  return option_named(is_of_groups(condition) ? "class_group" : "where");
}

bool RecordFilter::asks_for(std::string_view key) const {
  return std::ranges::count(conditions_, key, &Condition::key) > 0;
}

bool RecordFilter::keeps(const std::function<std::string_view(std::string_view)>& comment,
                         Findings& findings) const {
  bool kept = true;
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    auto& [met, samples, ungrouped] = findings[i];
    const std::string value = to_composed(comment(conditions_[i].key));
    const bool holds = conditions_[i].holds_for(value);
    if (holds != conditions_[i].negated) met.insert(value);
    if (!value.empty() && samples.size() < kMostSamples) samples.insert(excerpt(value));
    if (kept && !holds && is_of_groups(i)) ++ungrouped;
    kept = kept && holds;
  }
  return kept;
}

void RecordFilter::add(const Findings& more, Findings& findings) {
  findings.resize(more.size());
  for (std::size_t i = 0; i < more.size(); ++i) {
    findings[i].ungrouped += more[i].ungrouped;
    findings[i].met.insert(more[i].met.begin(), more[i].met.end());
    for (const std::string& sample : more[i].samples) {
      if (findings[i].samples.size() < kMostSamples) findings[i].samples.insert(sample);
    }
  }
}

void RecordFilter::check_all_were_met(const Findings& findings) const {
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    const Condition& condition = conditions_[i];
    const auto& [met, samples, ungrouped] = findings[i];
    if (samples.empty())
      throw Error(
          fmt::format("{}: no record has a comment {}; give the whole key, as meta::genre for "
                      "'# meta::genre = news'",
                      option_of(i), excerpt(condition.key)));
    if (!met.empty() || condition.negated) continue;
    throw Error(fmt::format("{}: no record has the {} {}; values include {}", option_of(i),
                            condition.key, excerpt(condition.values.front()),
                            fmt::join(samples, ", ")));
  }
}

std::vector<std::string> RecordFilter::notes_on(const Findings& findings) const {
  std::vector<std::string> missed;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (const std::string& value : conditions_[i].values) {
      if (!findings[i].met.contains(value))
        missed.push_back(fmt::format("{}: no record has the {} {}", option_of(i),
                                     conditions_[i].key, excerpt(value)));
    }
  }
  return missed;
}

}  // namespace sentei
