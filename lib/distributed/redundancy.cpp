#include "lib/distributed/redundancy.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <functional>

namespace sentei {

Redundancy::Mark::Mark(std::span<const Step> steps, Total fingerprint, Count own_support)
    : support(own_support) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(steps.data(), steps.size_bytes(), fingerprint);
  high = hash.high64;
  low = static_cast<std::uint32_t>(hash.low64);
}

void Redundancy::Marks::add(const Mark& mark) {
  constexpr std::size_t kLeastUnsettled = 1 << 16;
  marks_.push_back(mark);
  if (marks_.size() - settled_ > kLeastUnsettled + settled_ / 2) settle();
}

void Redundancy::Marks::settle() {
  const auto fresh = marks_.begin() + static_cast<std::ptrdiff_t>(settled_);
  std::sort(fresh, marks_.end(), std::greater());
  std::inplace_merge(marks_.begin(), fresh, marks_.end(), std::greater());
  marks_.erase(std::unique(marks_.begin(), marks_.end(), std::mem_fn(&Mark::is_on_same)),
               marks_.end());
  settled_ = marks_.size();
}

Count Redundancy::Marks::support_at(const Mark& mark) const {
  Mark highest = mark;
  highest.support = kNone;
  const auto found = std::ranges::lower_bound(marks_, highest, std::greater());
  return found != marks_.end() && found->is_on_same(mark) ? found->support : 0;
}

Redundancy::Redundancy(const Kind& kind, const PatternLimits& limits, bool is_directed,
                       Cluster& cluster, const RoundSetup& setup)
    : kind_(kind),
      limits_(limits),
      is_directed_(is_directed),
      cluster_(cluster),
      setup_(setup),
      has_relabellings_(setup.lexicon.layers.size() > 1 && kind.view != View::kSets) {}

void Redundancy::add(const Candidate& candidate, Total fingerprint, Speller& speller) {
  waiting_.push_back(speller.take_apart(candidate));
  facts_.push_back({{candidate.steps, 0, candidate.support}, candidate.size(), fingerprint});
  if (has_relabellings_) {
    frequent_.add(facts_.back().own);
    inquiry_.add(candidate.steps);
  }
  if (waiting_.size() >= setup_.tuning.frontier) mark_waiting();
}

void Redundancy::mark_waiting() {
  const std::size_t first_twin = twins_.size();
  std::vector<BoundPattern> relabelled = relabel_waiting();
  std::vector<BoundPattern> graphs;
  if (kind_.view == View::kGraphs) {
    graphs = waiting_;
    graphs.insert(graphs.end(), relabelled.begin(), relabelled.end());
  }
  const Forest forest = setup_.lexicon.forest(graphs, is_directed_);
  const std::unique_ptr<Speller> speller = kind_.make_speller(forest, limits_.max_gap);

  for (std::size_t i = 0; i < waiting_.size(); ++i) mark_smaller(waiting_[i], facts_[i], *speller);
  for (std::size_t i = 0; i < relabelled.size(); ++i) {
    speller->order(relabelled[i]);
    twins_[first_twin + i].second = {relabelled[i].steps, 0, 0};
  }
  waiting_.clear();
  facts_.clear();
  inquiry_ = {};
}

void Redundancy::mark_smaller(const BoundPattern& pattern, const Waiting& facts,
                              const Speller& speller) {
  BoundPattern smaller = pattern;
  for (std::size_t element = 0; facts.size > 1 && element < facts.size; ++element) {
    smaller = pattern;
    if (!speller.shrink(smaller, element)) continue;
    speller.order(smaller);
    outgrown_.add({smaller.steps, facts.fingerprint, facts.own.support});
  }
}

std::vector<BoundPattern> Redundancy::relabel_waiting() {
  inquiry_.wishes = Inquiry::kRelabellings;
  const std::vector<Details> details = inquiry_.put_to(cluster_, setup_);
  std::vector<BoundPattern> relabelled;
  std::vector<LabelId> labels;
  for (std::size_t i = 0; i < details.size(); ++i) {
    labels.clear();
    for (const Step& step : waiting_[i].steps) labels.push_back(step.label);
    for (const CommonKeys::Key key : details[i].relabellings) {
      const std::size_t place = key >> 32;
      const auto label = static_cast<LabelId>(key);
      if (!limits_.may_relabel(labels, place, label)) continue;
      relabelled.emplace_back(waiting_[i]).steps[place].label = label;
      twins_.emplace_back(facts_[i].own, facts_[i].own);
    }
  }
  return relabelled;
}

void Redundancy::finish() {
  mark_waiting();
  outgrown_.settle();
  frequent_.settle();
  // A twin is in all the pattern's records, so with the same support it is in no others.
  for (const auto& [pattern, twin] : std::exchange(twins_, {})) {
    if (frequent_.support_at(twin) == pattern.support) relabelled_.add(pattern);
  }
  relabelled_.settle();
  frequent_ = {};
}

bool Redundancy::gives_way(const Candidate& candidate, Total fingerprint) const {
  const Count larger = outgrown_.support_at({candidate.steps, fingerprint, 0});
  return larger >= limits_.twin_support(candidate.support) ||
         (has_relabellings_ && relabelled_.support_at({candidate.steps, 0, 0}) > 0);
}

}  // namespace sentei
