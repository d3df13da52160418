#pragma once

#include <string>

#include "lib/requests/chosen_matches.h"
#include "lib/requests/match_key.h"

namespace sentei {

/// The columns of a listing that tell of nodes.
struct NodeColumns {
  /// `names` are those of the option `columns`.
  NodeColumns(const RequestSearch& search, const std::vector<std::string>& names);

  Concordance::Layout layout;
  std::vector<MatchKey> forms;
  std::vector<MatchKey> features;
};

/// Throws `UsageError` if `listed` of the `matches` are too many for a corpus of so many nodes.
void check_listing_size(Total listed, Total matches, Total nodes);

/// As `Concordance::make` gives them.
[[nodiscard]] std::string lines_of_run(const ChosenMatches& chosen, std::size_t run,
                                       const NodeColumns& columns, const Concordance& concordance);

/// Writes a line for each match, or as `conllu` each sentence that has one. The matches are counted
/// first, so that a sample is fair and too many are refused before any is written.
MatchCounts list_matches(const RequestSearch& search, const ConcordanceOptions& options,
                         const std::string& format, const Concordance::Write& write);

}  // namespace sentei
