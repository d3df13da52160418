#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/mining/pattern_columns.h"

namespace sentei {

/// How far a text is from a length that is easy to read.
[[nodiscard]] std::size_t awkwardness_of(std::string_view text);

/// The record's text, with the words of the pattern's first match marked.
[[nodiscard]] std::string marked_example(const Forest& forest, const RowSubject& subject,
                                         RecordId record);

/// Up to `count` of a pattern's records: of the favoured class if there is one, from as many
/// documents as can be, and of a length that is easy to read.
[[nodiscard]] std::vector<RecordId> choose_examples(const Measures& measures,
                                                    const RowSubject& subject, std::size_t count);

}  // namespace sentei
