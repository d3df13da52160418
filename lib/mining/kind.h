#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/errors.h"
#include "lib/formats/read_options.h"
#include "lib/mining/any_space.h"
#include "lib/mining/mining_job.h"
#include "lib/query/matches.h"

namespace sentei {

class PartWalk;
class Speller;

/// Searches one part of a corpus with a walk, in a space of one kind.
using PartSearch = void (*)(const Forest&, const PatternLimits&, PartWalk&);
using SpellerMaker = std::unique_ptr<Speller> (*)(const Forest&, std::optional<Count> max_gap);

/// A kind of pattern, for callers that choose one at run time. The functions are templates,
/// compiled once beside the kind's space.
struct Kind {
  std::string_view name;
  View view;
  /// Those it takes among the options that not every kind does: an id, or an id and a value.
  std::vector<std::string_view> options;
  Miner mine;
  PatternParser parse;
  MatchFinder match;
  SpaceMaker make_space;
  PartSearch search_part;
  SpellerMaker make_speller;

  [[nodiscard]] bool takes(std::string_view option) const {
    return std::find(options.begin(), options.end(), option) != options.end();
  }
  /// Throws `UsageError` unless it takes `option`.
  void require(std::string_view option) const {
    if (takes(option)) return;
    const std::string_view id = option.substr(0, option.find(' '));
    throw UsageError(
        fmt::format("{}{} does not apply to {}", option_named(id), option.substr(id.size()), name));
  }
};

}  // namespace sentei
