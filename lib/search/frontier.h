#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "lib/search/step_trie.h"

namespace sentei {

/// Which numbers are summed for each pattern, and where they lie in its row.
struct SumLayout {
  enum Column : std::uint8_t {
    kSupport,
    kHeard,  ///< The slack of the parts that proposed it; see `RoundSums`.
    kCuts,   ///< The parts that proposed it but did not look at its extensions.
    kOccurrences,
    kFingerprint,  ///< The sum of a hash of each record, by which equal sets of them are told.
    kDocuments,
    kFirstDocument,
    kLastDocument,
    kClasses,  ///< The records of each class, and then with `occurrences` those of each class.
  };

  bool occurrences = false;
  bool fingerprints = false;
  bool documents = false;
  std::size_t classes = 0;
  /// The columns for a test of rates, which end the row.
  std::size_t rates = 0;

  [[nodiscard]] std::size_t width() const {
    if (documents || classes > 0) return kClasses + classes * (occurrences ? 2 : 1) + rates;
    return fingerprints ? kDocuments : occurrences ? kFingerprint : kOccurrences;
  }

  static auto fields(auto& self) {
    return std::tie(self.occurrences, self.fingerprints, self.documents, self.classes, self.rates);
  }
};

/// What one round of a level-wise search asks of every part.
struct Frontier {
  /// Bits. Each has a neighbour, one higher, which says that some descendant has the wish.
  enum Wish : std::uint8_t {
    kCount = 1,  ///< Count this pattern, however rare it is in the part.
    kOpen = 4,   ///< Propose what grows from it.
  };

  Count min_support = 1;
  std::size_t max_size = kAnySize;
  SumLayout layout;
  /// By node of a trie. The empty pattern is there from the start.
  std::vector<StepTrie::Link> links{1};
  std::vector<std::uint8_t> wishes{0};

  [[nodiscard]] StepTrie::Node size() const { return static_cast<StepTrie::Node>(links.size()); }
  [[nodiscard]] bool has(Wish wish, StepTrie::Node node) const {
    return (wishes[node] & wish) != 0;
  }
  [[nodiscard]] bool leads_to(Wish wish, StepTrie::Node node) const {
    return (wishes[node] & wish << 1) != 0;
  }
  /// Whether any node has it.
  [[nodiscard]] bool asks(Wish wish) const { return has(wish, 0) || leads_to(wish, 0); }

  void wish_for(Wish wish, StepTrie::Node node) {
    wishes[node] |= wish;
    while (node != 0 && !leads_to(wish, node = links[node].parent)) wishes[node] |= wish << 1;
  }

  static auto fields(auto& self) {
    return std::tie(self.min_support, self.max_size, self.layout, self.links, self.wishes);
  }
};

}  // namespace sentei
