#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/mining/pattern_columns.h"
#include "lib/search/concepts.h"
#include "lib/search/pattern_limits.h"
#include "lib/search/round_sums.h"

namespace sentei {

/// Steers the depth-first search of one part along a frontier, to fulfil one of its wishes. It is
/// both criterion and sink, and must have one thread, so that no path is replayed.
///
/// Below an open pattern it proposes all of the first level, and as many more whole levels as keep
/// it within a budget. So a part whose own threshold is very low goes level by level, where mining
/// it to the end would list every subtree of every sentence.
class PartWalk {
 public:
  using Visit = std::function<void(StepTrie::Node, const RowSubject&)>;
  /// Gives a pattern's sums in the part.
  using RowOf = std::function<std::span<const Total>(const RowSubject&)>;
  /// Must search the part's space with this walk.
  using Search = std::function<void()>;

  struct Writer {
    PartWalk& walk;

    [[nodiscard]] bool wants(std::size_t size, const Step& step) const {
      return walk.wants(size, step);
    }
    void enter(const Candidate& candidate) const {
      walk.path_.resize(candidate.size());
      walk.path_.push_back(walk.next_);
    }
    void report(const Candidate& candidate, Evidence& evidence, Bytes& /*out*/) const {
      walk.report(candidate, evidence);
    }
  };

  /// Borrows both. `trie` numbers the frontier's nodes.
  PartWalk(const Frontier& frontier, const StepTrie& trie) : frontier_(frontier), trie_(trie) {}

  /// Shows each pattern that is to be counted, if the part holds it.
  void count(const Search& search, Visit visit);
  void propose(const Search& search, RowOf row_of, Count slack, std::size_t budget,
               RoundSums& sums);

  void set_locator(Locator* locator) { locator_ = locator; }

  [[nodiscard]] Count min_support() const { return slack_ + 1; }
  [[nodiscard]] std::size_t max_size() const { return frontier_.max_size; }
  [[nodiscard]] Verdict judge(const Candidate& /*candidate*/) const {
    if (next_.depth > 0) return verdict_of(true, next_.depth < most_levels_);
    const bool wished = frontier_.has(wish_, next_.node);
    const bool opens = wished && wish_ == Frontier::kOpen;
    return verdict_of(wished && !opens, opens || frontier_.leads_to(wish_, next_.node));
  }

  Writer writer() { return {*this}; }
  static void collect(const Writer& /*writer*/) {}

 private:
  /// At depth 0 a node of the frontier, and below that a proposal's place in its level.
  struct Place {
    std::uint32_t node = 0;
    std::uint32_t depth = 0;
  };

  struct Level {
    std::vector<StepTrie::Link> links;
    std::vector<Total> rows;
  };

  bool wants(std::size_t size, const Step& step) {
    const Place parent = path_[size - 1];
    if (parent.depth > 0 || (wish_ == Frontier::kOpen && frontier_.has(wish_, parent.node))) {
      next_ = {kNone, parent.depth + 1};
      return next_.depth <= most_levels_;
    }
    next_ = {trie_.find({parent.node, step}), 0};
    return next_.node != kNone &&
           (frontier_.has(wish_, next_.node) || frontier_.leads_to(wish_, next_.node));
  }
  void report(const Candidate& candidate, Evidence& evidence);

  const Frontier& frontier_;
  const StepTrie& trie_;
  Visit visit_;
  RowOf row_of_;
  Locator* locator_ = nullptr;

  Frontier::Wish wish_ = Frontier::kCount;
  Count slack_ = 0;
  std::vector<Place> path_{1};
  Place next_;  // Of the step last asked about.

  std::vector<Level> levels_;
  std::size_t most_levels_ = kAnySize;
  std::size_t proposals_ = 0;
  std::size_t budget_ = 0;
};

static_assert(Criterion<PartWalk> && Sink<PartWalk> && SteeringWriter<PartWalk::Writer>);

}  // namespace sentei
