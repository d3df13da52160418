#pragma once

#include <memory>

#include "lib/query/matches.h"
#include "lib/search/search.h"

namespace sentei {

/// What a space adds so that given patterns can be looked up in it.
template <class S>
concept MatchingSpace = PatternSpace<S> && std::derived_from<typename S::Matcher, Locator> &&
    requires(typename S::Matcher matcher, const Forest& forest, const PatternOutline& outline,
             BoundPattern pattern) {
  /// Accepts all that the space's `Text` writes.
  { &S::Matcher::parse } -> std::convertible_to<PatternParser>;
  { S::Matcher::bind(forest, outline) } -> std::same_as<BoundPattern>;
  /// Replaces its steps by those that a search without short cuts takes.
  matcher.order(pattern);
  /// Takes out the item, node or edge that has this number, if what is left is a pattern to which
  /// the whole is one larger. The result is not in order.
  { matcher.shrink(pattern, std::size_t{}) } -> std::same_as<bool>;
};

namespace detail {

template <MatchingSpace Space>
class MatchesIn final : public Matches {
 public:
  MatchesIn(const Forest& forest, const PatternList& list, const MatchOptions& options,
            const SearchControl& control)
      : Matches(forest, list, Space::Matcher::parse, Space::Matcher::bind),
        space_(forest, scope(options)),
        matcher_(space_) {
    for (BoundPattern& pattern : patterns()) {
      if (!pattern.steps.empty()) matcher_.order(pattern);
    }
    PatternTrie& trie = make_trie(options.keeps_records);
    search(space_, trie, trie, control);
  }

 private:
  Locator& locator() override { return matcher_; }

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
