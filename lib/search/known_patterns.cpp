#include "lib/search/known_patterns.h"

#include <algorithm>
#include <utility>

#include "lib/base/errors.h"

namespace sentei {

KnownPatterns::KnownPatterns(Parts& parts, const SumLayout& layout, std::size_t most_asked)
    : parts_(parts),
      layout_(layout),
      width_(layout.width()),
      most_asked_(most_asked),
      rows_(width_) {}

void KnownPatterns::start_search() {
  if (std::exchange(remembered_, 0) > 0) {
    patterns_.assign(1, {});
    rows_.resize(width_);
  }
  for (Pattern& pattern : patterns_) pattern.state = State::kUnjudged;
}

template <class Visit>
void KnownPatterns::sweep(Count min_support, Visit visit) {
  const auto first_child = [&](const Pattern& pattern) {
    return pattern.complete_from <= min_support ? pattern.first_child : kNone;
  };
  path_.assign(1, 0);
  for (Index next = first_child(patterns_[0]); next != kNone || path_.size() > 1;) {
    if (next == kNone) {
      next = patterns_[path_.back()].next_sibling;
      path_.pop_back();
      steps_.pop_back();
      continue;
    }
    Pattern& pattern = patterns_[path_.emplace_back(next)];
    steps_.push_back(pattern.step);
    const Total support = row(next)[SumLayout::kSupport];
    const bool goes_on = pattern.state != State::kDone && support + pattern.doubt >= min_support &&
                         visit(pattern, Candidate{steps_, static_cast<Count>(support)});
    next = goes_on ? first_child(pattern) : kNone;
  }
}

void KnownPatterns::judge_new(Count min_support, const std::function<void(const Candidate&)>& pass,
                              const std::function<bool(const Candidate&)>& judge) {
  sweep(min_support, [&](Pattern& pattern, const Candidate& candidate) {
    if (pattern.doubt > 0) return false;
    if (pattern.state == State::kLive) {
      pass(candidate);
    } else {
      pattern.state = judge(candidate) ? State::kLive : State::kDone;
    }
    return pattern.state == State::kLive;
  });
}

bool KnownPatterns::ask(Count min_support, std::size_t max_size,
                        const std::function<bool(const Candidate&)>& promising) {
  Frontier frontier{min_support, max_size, layout_};
  asked_.assign(1, 0);
  frontier_path_.assign(1, 0);
  sweep(min_support, [&](Pattern& pattern, const Candidate& candidate) {
    // The frontier fills up at a wish, so the branch that is left half swept stays live.
    if (frontier.size() > most_asked_) return false;
    frontier_path_.resize(std::min(frontier_path_.size(), candidate.size()));
    if (pattern.state == State::kLive) {
      pattern.state = State::kDone;  // Unless something is wished for below it.
      if (!promising(candidate)) return false;
    }
    if (pattern.doubt > 0) wish_for(Frontier::kCount, frontier);
    // One in doubt is opened at once, as waiting for its count would cost a round.
    if (candidate.size() < max_size && pattern.complete_from > min_support)
      wish_for(Frontier::kOpen, frontier);
    return candidate.size() < max_size;
  });
  if (patterns_[0].complete_from > min_support) wish_for(Frontier::kOpen, frontier);
  if (!frontier.asks(Frontier::kCount) && !frontier.asks(Frontier::kOpen)) return false;

  for (StepTrie::Node node = 0; node < frontier.size(); ++node) {
    Pattern& pattern = patterns_[asked_[node]];
    if (pattern.state == State::kDone) pattern.state = State::kLive;
    if (frontier.has(Frontier::kCount, node)) {
      pattern.doubt = 0;
      std::ranges::fill(row(asked_[node]), 0);
    }
    if (frontier.has(Frontier::kOpen, node)) {
      pattern.first_child = kNone;
      pattern.complete_from = min_support;
    }
  }
  for (const std::string& shard : parts_.sum_round(frontier)) {
    RoundSums sums(frontier);
    sums.add_packed(shard);
    absorb(sums, frontier);
  }
  if (patterns_.size() > std::max(4 * most_asked_, remembered_ + remembered_ / 2))
    forget_finished(min_support);
  return true;
}

/// Siblings keep their order, so that the search finishes one branch before it widens another.
void KnownPatterns::forget_finished(Count min_support) {
  std::vector<Pattern> kept{{.complete_from = patterns_[0].complete_from}};
  std::vector<Total> kept_rows(width_);
  std::vector<Index> latest{0};  // By size, on the way to the pattern at hand or just before it.
  sweep(min_support, [&](const Pattern& pattern, const Candidate& candidate) {
    const auto own = static_cast<Index>(kept.size());
    const std::size_t size = candidate.size();
    (size < latest.size() ? kept[latest[size]].next_sibling : kept[latest.back()].first_child) =
        own;
    latest.resize(size);
    latest.push_back(own);
    Pattern& copy = kept.emplace_back(pattern);
    copy.first_child = copy.next_sibling = kNone;
    const std::span<const Total> sums = row(path_.back());
    kept_rows.insert(kept_rows.end(), sums.begin(), sums.end());
    return true;
  });
  patterns_ = std::move(kept);
  rows_ = std::move(kept_rows);
  remembered_ = patterns_.size();
}

void KnownPatterns::wish_for(Frontier::Wish wish, Frontier& frontier) {
  for (std::size_t size = frontier_path_.size(); size < path_.size(); ++size) {
    frontier.links.push_back({frontier_path_.back(), steps_[size - 1]});
    frontier.wishes.push_back(0);
    frontier_path_.push_back(frontier.size() - 1);
    asked_.push_back(path_[size]);
  }
  frontier.wish_for(wish, frontier_path_[path_.size() - 1]);
}

void KnownPatterns::absorb(const RoundSums& sums, const Frontier& frontier) {
  for (RoundSums::Node node = 1; node < frontier.size(); ++node) {
    if (sums.row(node)[SumLayout::kSupport] > 0)
      std::ranges::copy(sums.row(node), row(asked_[node]).begin());
  }
  if (patterns_.size() + sums.size() >= kNone)
    throw Error("the search met more than 4,000,000,000 patterns");
  const auto shift = static_cast<Index>(patterns_.size() - frontier.size());
  for (RoundSums::Node node = frontier.size(); node < sums.size(); ++node) {
    const auto [parent, step] = sums.link(node);
    const Index own_parent = parent < frontier.size() ? asked_[parent] : parent + shift;
    const std::span<const Total> totals = sums.row(node);
    patterns_.push_back(
        {.step = step,
         .next_sibling = std::exchange(patterns_[own_parent].first_child, node + shift),
         .complete_from = totals[SumLayout::kCuts] == 0 ? frontier.min_support : kNone,
         .doubt = static_cast<Count>(sums.doubt(node))});
    rows_.insert(rows_.end(), totals.begin(), totals.end());
  }
}

std::span<const RecordId> KnownPatterns::records() {
  throw UsageError("this criterion needs a pattern's records, and parts tell only its sums");
}

std::optional<Sums> KnownPatterns::sums() {
  const std::span<const Total> own = row(path_.back());
  Sums sums;
  if (layout_.occurrences) sums.occurrences = own[SumLayout::kOccurrences];
  if (layout_.documents) sums.documents = static_cast<Count>(own[SumLayout::kDocuments]);
  if (layout_.classes > 0) {
    sums.class_records = own.subspan(SumLayout::kClasses, layout_.classes);
    if (layout_.occurrences)
      sums.class_occurrences = own.subspan(SumLayout::kClasses + layout_.classes, layout_.classes);
    sums.rates = own.last(layout_.rates);
  }
  return sums;
}

}  // namespace sentei
