#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lib/matching/pattern_reader.h"
#include "miners/trees/tree_embeddings.h"

namespace sentei {

class TreeSpace;

/// Reads tree text and finds its words. See `MatchingSpace`.
class TreeMatcher {
 public:
  explicit TreeMatcher(const TreeSpace& space);

  static ParsedPattern parse(const Forest& forest, std::string_view text);
  static void order(std::vector<Step>& /*steps*/) {}
  /// The leftmost match at each occurrence. A phrase that the pattern leaves bare gives all its
  /// words.
  void locate(std::span<const Step> steps, RecordId record, std::vector<NodeId>& words);

 private:
  const TreeSpace& space_;
  TreeEmbeddings embeddings_;
};

}  // namespace sentei
