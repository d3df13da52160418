#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "lib/corpus/ids.h"

namespace sentei {

/// What a whole corpus says of the names in one request. It is the sum of what its parts say.
struct CorpusSurvey {
  static constexpr std::size_t kMostKeys = 20;

  Total records = 0;
  Total nodes = 0;
  std::set<std::string, std::less<>> features;  ///< The names that some node has.
  std::set<std::string, std::less<>> in_feats;  ///< Those of them that are found in FEATS.
  std::set<std::string, std::less<>> metadata;  ///< The names that some record has.
  std::vector<std::string> first_keys;          ///< Of any comments, for a message.

  /// `later` is of the records that follow.
  void add(const CorpusSurvey& later) {
    records += later.records;
    nodes += later.nodes;
    features.insert(later.features.begin(), later.features.end());
    in_feats.insert(later.in_feats.begin(), later.in_feats.end());
    metadata.insert(later.metadata.begin(), later.metadata.end());
    for (const std::string& key : later.first_keys) {
      if (first_keys.size() < kMostKeys && std::ranges::count(first_keys, key) == 0)
        first_keys.push_back(key);
    }
  }

  static auto fields(auto& self) {
    return std::tie(self.records, self.nodes, self.features, self.in_feats, self.metadata,
                    self.first_keys);
  }
};

/// Where some columns lie in a corpus in parts. By default they are the whole corpus.
struct PartPlace {
  const CorpusSurvey* whole = nullptr;
  Count records_before = 0;

  /// As results give it.
  [[nodiscard]] Count number_of(RecordId record) const { return records_before + record + 1; }
};

}  // namespace sentei
