#pragma once

#include <optional>
#include <string>

#include "lib/requests/features.h"
#include "lib/requests/request.h"

namespace sentei {

/// A feature of one node of a match, as `V.lemma` or `e.label` names it.
struct MatchKey {
  Count node;
  NodeFeature feature;
};

/// Whether it is spelt like `meta.genre` or `meta::genre`.
[[nodiscard]] bool names_metadata(std::string_view name);

/// These two throw `UsageError`, which names the option with this id.
[[nodiscard]] MatchKey match_key(const StoredCorpus& corpus, const Request& request,
                                 std::string_view name, std::string_view option,
                                 const PartPlace& place);
[[nodiscard]] MetaKey known_meta_key(const StoredCorpus& corpus, std::string_view name,
                                     std::string_view option, const PartPlace& place = {});

}  // namespace sentei
