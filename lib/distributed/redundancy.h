#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/distributed/inquiry.h"
#include "lib/distributed/speller.h"

namespace sentei {

/// Tells which patterns of a corpus in parts are not closed, or not maximal.
///
/// No part can say so, as it sees only some of a pattern's records. But whatever a pattern gives
/// way to is frequent too. So this is first shown all the frequent patterns, and each marks those
/// that have one element less. A mark is a hash of 96 bits, with the highest support that set it.
class Redundancy {
 public:
  /// Borrows all that it is given.
  Redundancy(const Kind& kind, const PatternLimits& limits, bool is_directed, Cluster& cluster,
             const RoundSetup& setup);

  /// `speller` is set to the pattern. Call `finish` after the last one.
  void add(const Candidate& candidate, Total fingerprint, Speller& speller);
  void finish();

  [[nodiscard]] bool gives_way(const Candidate& candidate, Total fingerprint) const;

 private:
  struct Mark {
    std::uint64_t high;
    std::uint32_t low;
    Count support;

    Mark(std::span<const Step> steps, Total fingerprint, Count own_support);
    bool operator>(const Mark& other) const {
      return std::tie(high, low, support) > std::tie(other.high, other.low, other.support);
    }
    [[nodiscard]] bool is_on_same(const Mark& other) const {
      return high == other.high && low == other.low;
    }
  };

  /// For each pattern, the mark with the highest support.
  class Marks {
   public:
    void add(const Mark& mark);
    void settle();
    /// It is 0 if the pattern has no mark. They must have been settled.
    [[nodiscard]] Count support_at(const Mark& mark) const;

   private:
    std::vector<Mark> marks_;
    std::size_t settled_ = 0;
  };

  struct Waiting {
    Mark own;
    std::size_t size;
    Total fingerprint;
  };

  void mark_waiting();
  void mark_smaller(const BoundPattern& pattern, const Waiting& facts, const Speller& speller);
  /// Returns the patterns with one label replaced, and notes which pattern each is a twin of.
  std::vector<BoundPattern> relabel_waiting();

  const Kind& kind_;
  const PatternLimits& limits_;
  bool is_directed_;
  Cluster& cluster_;
  const RoundSetup& setup_;
  bool has_relabellings_;

  // A graph can be put in order only in a space that holds its edges, and relabellings take a
  // round, so patterns are marked in batches.
  std::vector<BoundPattern> waiting_;
  std::vector<Waiting> facts_;
  Inquiry inquiry_;

  Marks outgrown_;
  Marks frequent_;
  Marks relabelled_;
  std::vector<std::pair<Mark, Mark>> twins_;  // A pattern, and what may stand for it.
};

}  // namespace sentei
