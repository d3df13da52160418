#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lib/search/round_sums.h"

namespace sentei {

/// A corpus in parts, as a level-wise search sees it.
class Parts {
 public:
  /// Each of these is a shard of the sums of all parts, from `RoundSums::pack_hopeful`.
  virtual std::vector<std::string> sum_round(const Frontier& frontier) = 0;
  /// As `Evidence::labels`.
  virtual std::vector<LabelId> labels(const Candidate& candidate) = 0;

 protected:
  ~Parts() = default;
};

/// The tree of the patterns that the parts have told of, with their sums. While it calls back, it
/// is the evidence for the pattern at hand.
///
/// A small tree lasts from one search to the next. A large one is worked through depth first, a
/// bounded frontier at a time, and forgets its finished branches, so that its size does not depend
/// on the number of results.
class KnownPatterns final : public Evidence {
 public:
  /// Borrows the parts. A round asks about at most about `most_asked` patterns.
  KnownPatterns(Parts& parts, const SumLayout& layout, std::size_t most_asked);

  void start_search();

  /// Offers each pattern whose sums have become exact to `judge`, once in a search, and on the way
  /// shows its ancestors to `pass`. `judge` says whether anything grown from it may qualify.
  void judge_new(Count min_support, const std::function<void(const Candidate&)>& pass,
                 const std::function<bool(const Candidate&)>& judge);

  /// Runs a round for what is still in doubt or unexplored below the judged patterns that are
  /// `promising`. False if there is no such thing.
  bool ask(Count min_support, std::size_t max_size,
           const std::function<bool(const Candidate&)>& promising);

  /// These two throw, as the records lie elsewhere.
  std::span<const RecordId> records() override;
  std::span<const RecordId> occurrences() override { return records(); }
  std::vector<LabelId> labels(const Candidate& candidate) override {
    return parts_.labels(candidate);
  }
  std::optional<Sums> sums() override;
  /// It is 0 unless the layout has them.
  [[nodiscard]] Total fingerprint() {
    return layout_.fingerprints ? row(path_.back())[SumLayout::kFingerprint] : 0;
  }

 private:
  using Index = std::uint32_t;
  enum class State : std::uint8_t { kUnjudged, kLive, kDone };

  struct Pattern {
    Step step;
    Index first_child = kNone;
    Index next_sibling = kNone;
    /// Every extension with this much support is among its children; `kNone` if none is known.
    Count complete_from = kNone;
    Count doubt = 0;
    State state = State::kUnjudged;
  };

  [[nodiscard]] std::span<Total> row(Index pattern) {
    return {rows_.data() + pattern * width_, width_};
  }
  /// Walks what may be frequent and is not done. `visit` says whether to go below a pattern.
  template <class Visit>
  void sweep(Count min_support, Visit visit);
  void wish_for(Frontier::Wish wish, Frontier& frontier);
  void absorb(const RoundSums& sums, const Frontier& frontier);
  void forget_finished(Count min_support);

  Parts& parts_;
  SumLayout layout_;
  std::size_t width_;
  std::size_t most_asked_;
  std::size_t remembered_ = 0;  // The size of the tree after it last forgot, or 0 if it is whole.
  std::vector<Pattern> patterns_{1};
  std::vector<Total> rows_;

  std::vector<Index> path_;  // From the empty pattern to the one at hand.
  std::vector<Step> steps_;
  std::vector<StepTrie::Node> frontier_path_;  // Of as much of the path as the frontier has.
  std::vector<Index> asked_;                   // By node of the frontier.
};

}  // namespace sentei
