#include "lib/criteria/score.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "lib/base/errors.h"
#include "lib/base/unicode.h"

namespace sentei {

const std::vector<std::string>& Score::names() {
  static const std::vector<std::string> names{"support", "chi2", "g2", "info-gain", "wracc"};
  return names;
}

Score::Score(std::string_view name, const ClassCounter* counter) : counter_(counter) {
  const auto known = std::ranges::find(names(), name);
  if (known == names().end()) throw UsageError(excerpt(name) + " is no score");
  measure_ = static_cast<Measure>(known - names().begin());
}

double Score::against_rest(ClassId class_id, double inside, double outside) const {
  const double all = counter_->total();
  const double members = counter_->size(class_id);
  const double others = all - members;
  const double holders = inside + outside;
  const double excess = inside * others - outside * members;
  if (excess == 0 || members == 0 || others == 0) return 0;
  if (measure_ == Measure::kWracc || measure_ == Measure::kSupport) return excess / (all * all);
  // Per words, only the two cells of occurrences count: the words without one are left aside.
  const bool two_cells = counter_->per() == Per::kWords;
  // Grouped so that a class and its complement, or a pattern and its mirror, score exactly alike.
  if (measure_ == Measure::kChi2) {
    return all * (excess * excess) /
           ((members * others) * (holders * (two_cells ? all : all - holders)));
  }
  const auto term = [all](double observed, double row, double column) {
    return observed == 0 ? 0 : observed * std::log(observed * all / (row * column));
  };
  const double half_g2 = (term(inside, holders, members) + term(outside, holders, others)) +
                         (two_cells ? 0
                                    : term(members - inside, all - holders, members) +
                                          term(others - outside, all - holders, others));
  return std::max(measure_ == Measure::kG2 ? 2 * half_g2 : half_g2 / (all * std::numbers::ln2),
                  0.0);
}

Score::Rating Score::rate(const Candidate& candidate, Evidence& evidence) const {
  if (measure_ != Measure::kSupport) return rate(counter_->count(evidence));
  return {static_cast<double>(candidate.support), static_cast<double>(candidate.support)};
}

Score::Rating Score::rate(const ClassCounts& counts) const {
  const double support = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (measure_ == Measure::kSupport) return {support, support};
  // A descendant keeps some of the records on each side. Every measure is convex in those two
  // counts and zero where they are in proportion, so it is highest when one side is shed whole
  // (Morishita and Sese, 2000).
  Rating rating;
  for (ClassId id = 0; id < counts.size(); ++id) {
    const double outside = support - counts[id];
    rating.score = std::max(rating.score, against_rest(id, counts[id], outside));
    rating.bound = std::max({rating.bound, rating.score, against_rest(id, counts[id], 0),
                             against_rest(id, 0, outside)});
  }
  return rating;
}

Score::Leaning Score::leaning(const ClassCounts& counts) const {
  const double support = std::accumulate(counts.begin(), counts.end(), 0.0);
  const auto strength = [&](ClassId id) {
    const bool towards =
        static_cast<double>(counts[id]) * counter_->total() >= support * counter_->size(id);
    return std::pair{against_rest(id, counts[id], support - counts[id]), towards};
  };
  ClassId best = 0;
  for (ClassId id = 1; id < counts.size(); ++id) best = strength(id) > strength(best) ? id : best;
  return {best, strength(best).second};
}

double Score::ceiling(Count support) const {
  if (measure_ == Measure::kSupport) return support;
  double best = 0;
  const double most = static_cast<double>(support) * counter_->most_per_record();
  // Phrases are occurrences too, so those may outnumber the words.
  const auto within = [&](double size) {
    return counter_->per() == Per::kWords ? most : std::min(most, size);
  };
  for (ClassId id = 0; id < counter_->classes().count(); ++id) {
    const Total members = counter_->size(id);
    best = std::max({best, against_rest(id, within(members), 0),
                     against_rest(id, 0, within(counter_->total() - members))});
  }
  return best;
}

Count Score::support_needed(double score) const {
  Count low = 1;
  for (Count high = kNone; low < high;) {
    const Count middle = low + (high - low) / 2;
    ceiling(middle) >= score ? high = middle : low = middle + 1;
  }
  return low;
}

}  // namespace sentei
