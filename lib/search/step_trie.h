#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "lib/search/pattern.h"

namespace sentei {

/// Numbers patterns by their paths. Node 0 is the empty pattern, and a node comes after its parent.
class StepTrie {
 public:
  using Node = std::uint32_t;

  struct Link {
    Node parent = kNone;
    Step step;

    bool operator==(const Link&) const = default;
    /// The same in every process.
    [[nodiscard]] std::uint32_t hash() const {
      const std::uint64_t mixed =
          (std::uint64_t{parent} << 32 | step.label) * 0x9E3779B97F4A7C15 +
          (std::uint64_t{step.place} << 32 | step.edge) * 0xBF58476D1CE4E5B9;
      return static_cast<std::uint32_t>((mixed ^ mixed >> 31) * 0x94D049BB133111EB >> 32);
    }
    static auto fields(auto& self) {
      return std::tie(self.parent, self.step.label, self.step.place, self.step.edge);
    }
  };

  [[nodiscard]] Node size() const { return static_cast<Node>(links_.size()); }
  [[nodiscard]] const Link& link(Node node) const { return links_[node]; }

  /// `kNone` if absent.
  [[nodiscard]] Node find(const Link& link) const { return slots_[probe(link)]; }

  /// Adds the node unless it is there.
  Node add(const Link& link) {
    if (2 * links_.size() > slots_.size()) grow();
    Node& slot = slots_[probe(link)];
    if (slot == kNone) {
      slot = size();
      links_.push_back(link);
    }
    return slot;
  }

 private:
  [[nodiscard]] std::size_t probe(const Link& link) const {
    std::size_t at = link.hash() & (slots_.size() - 1);
    while (slots_[at] != kNone && links_[slots_[at]] != link) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kNone);
    for (Node node = 1; node < size(); ++node) slots_[probe(links_[node])] = node;
  }

  std::vector<Link> links_{1};
  std::vector<Node> slots_ = std::vector<Node>(64, kNone);
};

}  // namespace sentei
