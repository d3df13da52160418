#pragma once

#include <memory>

#include "lib/matching/matches.h"
#include "lib/search/search.h"

namespace sentei {

/// What a space adds so that given patterns can be looked up in it.
template <class S>
concept MatchingSpace = PatternSpace<S> &&
    requires(typename S::Matcher matcher, const Forest& forest, std::string_view text,
             std::vector<Step> steps, RecordId record, std::vector<NodeId> words) {
  /// Accepts all that the space's `Text` writes.
  { S::Matcher::parse(forest, text) } -> std::same_as<ParsedPattern>;
  /// Puts parsed steps in the order in which a search without short cuts takes them.
  matcher.order(steps);
  /// Adds the words that the pattern matches in a record that holds it.
  matcher.locate(steps, record, words);
};

namespace detail {

template <MatchingSpace Space>
class MatchesIn final : public Matches {
 public:
  MatchesIn(const Forest& forest, const PatternList& list, const MatchOptions& options,
            const SearchControl& control)
      : Matches(forest, list, Space::Matcher::parse),
        space_(forest, scope(options)),
        matcher_(space_) {
    for (ParsedPattern& pattern : patterns()) matcher_.order(pattern.steps);
    PatternTrie& trie = make_trie(options.keeps_records);
    search(space_, trie, trie, control);
  }

 private:
  void locate(std::span<const Step> steps, RecordId record, std::vector<NodeId>& words) override {
    matcher_.locate(steps, record, words);
  }

  Space space_;
  typename Space::Matcher matcher_;
};

}  // namespace detail

/// Finds all the patterns of a list in one search.
template <MatchingSpace Space>
std::unique_ptr<Matches> match(const Forest& forest, const PatternList& list,
                               const MatchOptions& options, const SearchControl& control) {
  return std::make_unique<detail::MatchesIn<Space>>(forest, list, options, control);
}

}  // namespace sentei
