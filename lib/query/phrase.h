#pragma once

#include <string>
#include <string_view>

#include "lib/corpus/forest.h"
#include "lib/query/locator.h"

namespace sentei {

/// Whether a layer's labels are words, and not categories.
[[nodiscard]] bool is_lexical(std::string_view layer_name);

/// The pattern in reading order, as a sample of its records most often has it: each word as the
/// text spells it, each category by its label, and ... where other words lie between.
[[nodiscard]] std::string usual_phrase(const Forest& forest, const Candidate& candidate,
                                       Evidence& evidence, Locator& locator);

// The steps of `usual_phrase`, for a corpus in parts.

/// The sample, as rising places among a pattern's records.
[[nodiscard]] std::vector<Count> phrase_sample(Count support);
/// `labels` are the pattern's, in the order of the match.
[[nodiscard]] std::string phrase_at(const Forest& forest, const std::vector<LabelId>& labels,
                                    RecordId record, const Match& match);
[[nodiscard]] std::string usual_phrase(std::span<const std::string> sample);

}  // namespace sentei
