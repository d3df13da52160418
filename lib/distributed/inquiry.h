#pragma once

// A question to the parts about known patterns, for what sums cannot tell.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/distributed/round.h"
#include "lib/search/common_keys.h"

namespace sentei {

/// A part, by the number of its first record, with a count or a place among a pattern's records
/// there.
using InPart = std::pair<Count, Count>;

/// What the parts tell of one pattern. Only what the inquiry wishes for is set.
struct Details {
  /// The keys of `LayerIndex` that all its records have.
  std::vector<CommonKeys::Key> relabellings;
  std::vector<Count> numbers;
  std::vector<std::string> ids;
  std::string first_text;
  /// The example that one machine would choose, and how badly it suits.
  std::string marked_text;
  std::pair<bool, std::size_t> awkwardness;
  /// Its support in each part. Once all are in, this becomes the sample for its phrase.
  std::vector<InPart> spread;
  std::vector<std::string> phrases;

  /// `later` is from parts that follow. Both must have met the pattern.
  void add(Details later);

  static auto fields(auto& self) {
    return std::tie(self.relabellings, self.numbers, self.ids, self.first_text, self.marked_text,
                    self.awkwardness, self.spread, self.phrases);
  }
};

struct Inquiry {
  enum Wish : std::uint8_t {
    kRelabellings = 1,
    kNumbers = 2,
    kIds = 4,
    kFirstText = 8,
    kMarkedText = 16,
    kSample = 32,
    kPhrases = 64,
  };

  struct Subject {
    StepTrie::Node node = 0;
    std::vector<bool> favoured;  ///< By class, for the marked text; empty without a contrast.
    std::vector<InPart> sample;  ///< For phrases.

    static auto fields(auto& self) { return std::tie(self.node, self.favoured, self.sample); }
  };

  unsigned wishes = 0;
  Frontier frontier;
  std::vector<Subject> subjects;

  /// Adds a pattern that is not among them yet.
  Subject& add(std::span<const Step> steps);

  /// Gives the details of each subject.
  [[nodiscard]] std::vector<Details> put_to(Cluster& cluster, const RoundSetup& setup) const;

  static auto fields(auto& self) { return std::tie(self.wishes, self.frontier, self.subjects); }

 private:
  StepTrie paths_;
};

[[nodiscard]] std::unique_ptr<Answer> answer_to(Inquiry inquiry, RoundSetup setup,
                                                PartSearch search_part);

}  // namespace sentei
