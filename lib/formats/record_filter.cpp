#include "lib/formats/record_filter.h"

#include <fmt/format.h>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::size_t kMostSamples = 20;

}  // namespace

RecordFilter::RecordFilter(const std::vector<std::string>& conditions) {
  for (const std::string& text : conditions) watched_.push_back({Condition("--where", text)});
}

bool RecordFilter::asks_for(std::string_view key) const {
  return std::ranges::any_of(watched_,
                             [&](const Watched& one) { return one.condition.key == key; });
}

bool RecordFilter::keeps(const std::function<std::string_view(std::string_view)>& comment) {
  bool kept = true;
  for (auto& [condition, met, samples] : watched_) {
    const std::string value = to_composed(comment(condition.key));
    const bool holds = condition.holds_for(value);
    if (holds != condition.negated) met.insert(value);
    if (!value.empty() && samples.size() < kMostSamples) samples.insert(excerpt(value));
    kept = kept && holds;
  }
  return kept;
}

void RecordFilter::check_all_were_met() const {
  for (const auto& [condition, met, samples] : watched_) {
    if (samples.empty())
      throw Error(
          fmt::format("--where: no record has a comment {}; give the whole key, as meta::genre for "
                      "'# meta::genre = news'",
                      excerpt(condition.key)));
    if (!met.empty() || condition.negated) continue;
    throw Error(fmt::format("--where: no record has the {} {}; values include {}", condition.key,
                            excerpt(condition.values.front()), fmt::join(samples, ", ")));
  }
}

std::vector<std::string> RecordFilter::values_not_met() const {
  std::vector<std::string> missed;
  for (const auto& [condition, met, samples] : watched_) {
    for (const std::string& value : condition.values) {
      if (!met.contains(value)) missed.push_back(condition.key + " " + excerpt(value));
    }
  }
  return missed;
}

}  // namespace sentei
