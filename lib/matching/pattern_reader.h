#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/base/errors.h"
#include "lib/corpus/forest.h"
#include "lib/search/pattern.h"

namespace sentei {

/// Text that is no pattern of its kind.
class PatternError : public Error {
 public:
  using Error::Error;
};

/// Pattern text applied to one corpus.
struct ParsedPattern {
  std::vector<Step> steps;
  /// Why it cannot occur there, such as a label that the corpus lacks; empty if it may.
  std::string obstacle;
};

using PatternParser = ParsedPattern (*)(const Forest&, std::string_view);

/// What the parsers of all kinds share: punctuation, names, and labels.
class PatternReader {
 public:
  /// A bare or quoted name, after its layer if it has one: `take`, `"12 500"`, `lemma="12 500"`.
  struct Name {
    std::string bare;
    std::string quoted;
  };

  PatternReader(const Forest& forest, std::string_view text)
      : forest_(forest), text_(text), rest_(text) {}

  /// Takes `mark` if it is next, after any white space.
  bool take(char mark);
  void expect(char mark);
  [[nodiscard]] bool at_name();
  Name take_name();

  /// Adds a step, or notes an obstacle if the corpus lacks the label.
  void add(const Name& label, std::uint32_t place, std::uint32_t edge = kNoEdge);
  void obstruct(std::string obstacle);

  /// Checks that no text is left, and that no step at one place repeats if `places_are_sets`.
  [[nodiscard]] ParsedPattern finish(bool places_are_sets);

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  const Forest& forest_;
  std::string_view text_;
  std::string_view rest_;
  ParsedPattern pattern_;
};

}  // namespace sentei
