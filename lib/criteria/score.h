#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lib/criteria/class_counts.h"

namespace sentei {

/// What ranks patterns: their support, or how sharply they set a class apart from the rest.
class Score {
 public:
  struct Rating {
    double score = 0;
    /// No descendant scores more.
    double bound = 0;
  };

  struct Leaning {
    ClassId class_id;
    bool towards;  ///< False if the pattern avoids the class, which takes three classes or more.
  };

  /// support, chi2, g2, info-gain and wracc.
  [[nodiscard]] static const std::vector<std::string>& names();

  /// `counter` is borrowed, and may be null for support.
  Score(std::string_view name, const ClassCounter* counter);

  [[nodiscard]] Rating rate(const Candidate& candidate, Evidence& evidence) const;
  [[nodiscard]] Rating rate(const ClassCounts& counts) const;
  /// The class that gives the score.
  [[nodiscard]] Leaning leaning(const ClassCounts& counts) const;

  /// The least support with which any pattern could score this much; `kNone` if none could.
  [[nodiscard]] Count support_needed(double score) const;

 private:
  enum class Measure : std::uint8_t { kSupport, kChi2, kG2, kInfoGain, kWracc };

  /// Of a pattern with a count of `inside` in the class and `outside` in the rest.
  [[nodiscard]] double against_rest(ClassId class_id, double inside, double outside) const;
  [[nodiscard]] double ceiling(Count support) const;

  Measure measure_;
  const ClassCounter* counter_;
};

}  // namespace sentei
