#include "lib/requests/match_key.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {

bool names_metadata(std::string_view name) {
  return name.starts_with("meta.") || name.starts_with("meta::");
}

MatchKey match_key(const StoredCorpus& corpus, const Request& request, std::string_view name,
                   std::string_view option, const PartPlace& place) {
  const auto nodes = std::span(request.names).first(request.pattern.nodes.size());
  std::string_view feature = name;
  const std::string owner(take_until(feature, '.'));
  if (request.edges.contains(owner) && is_part_of_relation(feature))
    return {request.edges.at(owner), {corpus, relation_feature(feature)}};

  const auto node = std::ranges::find(nodes, owner);
  if (node == nodes.end() || feature.empty()) {
    throw UsageError(fmt::format(
        "{} takes NODE.FEATURE, EDGE.label or meta.KEY, not {}; the pattern's nodes are {}",
        option_named(option), excerpt(name), fmt::join(nodes, ", ")));
  }
  MatchKey key{static_cast<Count>(node - nodes.begin()), {corpus, feature, place}};
  const CorpusSurvey* const whole = place.whole;
  if (whole != nullptr ? whole->features.contains(feature) || whole->records == 0
                       : key.feature.occurs() || corpus.record_count() == 0)
    return key;
  throw UsageError(
      fmt::format("{}: no node has the feature {}", option_named(option), excerpt(feature)));
}

MetaKey known_meta_key(const StoredCorpus& corpus, std::string_view name, std::string_view option,
                       const PartPlace& place) {
  MetaKey key(corpus, name, place);
  if (!key.is_known()) throw UsageError(option_named(option) + ": " + key.why_unknown());
  return key;
}

}  // namespace sentei
