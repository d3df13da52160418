#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/matching/locator.h"
#include "miners/trees/loose/child_matching.h"
#include "miners/trees/loose/loose_index.h"

namespace sentei {

/// Matches one embedded or unordered pattern in one record, from the leaves up, in polynomial time.
class LooseEmbeddings {
 public:
  /// The label of a step that matches any node.
  static constexpr LabelId kAnyLabel = kNone;

  LooseEmbeddings(const Forest& forest, Looseness looseness)
      : forest_(forest), looseness_(looseness), matching_(forest) {}

  void set_pattern(std::span<const Step> steps);

  /// The nodes that the root matches.
  NodeList embed(RecordId record);
  /// After that: the nodes that one pattern node matches in some way,
  NodeList matches_of(std::uint32_t node);
  /// and one way at one of those roots.
  Match match_at(NodeId root);

 private:
  /// Places the pattern nodes `children` under `parent`, as early as can be, in `placed_`.
  bool fit(NodeId parent, std::span<const std::uint32_t> children);
  /// Adds the nodes that `child` can match while its siblings fit under `parent` too.
  void add_usable(NodeId parent, std::uint32_t child, std::vector<NodeId>& usable);
  [[nodiscard]] NodeId end_of(NodeId node) const { return node + forest_.subtree_size(node); }

  const Forest& forest_;
  Looseness looseness_;
  ChildMatching matching_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::vector<std::uint32_t>> children_;
  std::vector<std::vector<NodeId>> fits_;  // By pattern node: where its subtree matches.
  std::vector<NodeList> lists_;
  std::vector<NodeId> placed_;
  std::vector<NodeId> used_;
};

}  // namespace sentei
