#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "lib/formats/class_groups.h"
#include "lib/requests/match_key.h"
#include "lib/requests/request_search.h"
#include "lib/results/table.h"

namespace sentei {

struct GroupTally {
  Total matches = 0;
  Total fillers = 0;     ///< The distinct nodes in the slot.
  Total candidates = 0;  ///< The nodes that pass the slot's own tests, matched or not.
  Total words = 0;       ///< Only of a stratum.

  void add(const GroupTally& other);

  static auto fields(auto& self) {
    return std::tie(self.matches, self.fillers, self.candidates, self.words);
  }
};

/// Tallies under their packed values, so that those of the parts of a corpus can be summed.
struct GroupSums {
  std::map<std::string, GroupTally> groups;
  std::map<std::string, GroupTally> strata;

  /// Throws `UsageError` if the groups become too many.
  void add(const GroupSums& other);

  static auto fields(auto& self) { return std::tie(self.groups, self.strata); }
};

/// Counts a request's matches by features of their nodes and by metadata. The records with the
/// same metadata are a *stratum*, within which rates and attraction are taken.
class MatchGroups {
 public:
  /// Borrows the search. The names are like `V.lemma` and `meta.genre`. `class_groups` merge the
  /// values of the metadata, as `ClassGroups` does.
  MatchGroups(const RequestSearch& search, std::vector<std::string> names,
              const std::vector<std::string>& class_groups = {});

  /// Call these two in this order. Candidates are counted only for the groups that it has by then.
  void count_matches();
  void count_candidates();

  /// A corpus in parts takes two passes. Each part gives its `matches`. It then adds their sum,
  /// counts its candidates, and gives the `baselines` against which those groups are measured.
  [[nodiscard]] GroupSums matches() const;
  [[nodiscard]] GroupSums baselines() const;
  void add(const GroupSums& sums);

  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  [[nodiscard]] const MatchCounts& counts() const { return counts_; }

  /// Writes a row for each group, the largest first.
  void write(TableFormat format, const std::function<void(std::string_view)>& write) const;

 private:
  /// A stratum, and then the number of each feature's value.
  using Key = std::u32string;

  using Tallies = std::unordered_map<Key, GroupTally>;

  struct Stratum {
    std::vector<std::string> values;
    GroupTally tally;
  };

  struct Feature {
    Count node;
    CellId cell;
    std::vector<std::uint32_t> numbers;
  };

  void find_strata(const std::vector<MetaKey>& keys, const ClassGroups& classes);
  Count stratum_with(const std::vector<std::string>& values);
  [[nodiscard]] std::string packed(const Key& key) const;
  /// Gives each feature the node `node_of(feature.node)`.
  template <class NodeOf>
  void fill_key(StoredTree& tree, NodeOf node_of, Key& key) const;
  [[nodiscard]] std::vector<std::string_view> values_of(const Key& key) const;

  const RequestSearch& search_;
  std::vector<std::string> names_;
  std::vector<Feature> features_;
  Vocabulary values_;
  Count slot_ = kNone;  // The node that all the features are of, if there is one.
  std::vector<Stratum> strata_;
  std::map<std::vector<std::string>, Count> stratum_numbers_;
  std::vector<Count> stratum_of_;  // By record.
  Tallies groups_;
  MatchCounts counts_;
};

}  // namespace sentei
