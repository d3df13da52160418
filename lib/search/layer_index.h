#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "lib/search/alphabet.h"
#include "lib/search/common_keys.h"

namespace sentei {

/// Decides whether a *relabelled twin*, which has a label of an earlier layer in one place, stands
/// for a pattern. If `upos=PART` is *to* in all the pattern's records, `lemma=to` matches in those
/// too, but it may also match elsewhere. It can do so only at a *stray*, a node that has the new
/// label without the old, so those are listed here.
class LayerIndex {
 public:
  /// Borrows all three. It is empty unless patterns are condensed and there are several layers.
  LayerIndex(const Forest& forest, const Alphabet& alphabet, const PatternLimits& limits);

  /// Whether a label has an earlier layer at all.
  [[nodiscard]] bool is_general(LabelId label) const { return forest_.labels().tag(label) > 0; }

  /// Adds a key for each label that could replace `label` at a place that matches `node`.
  void offer(std::size_t place, LabelId label, NodeId node, CommonKeys& keys) const {
    for (std::size_t layer = forest_.labels().tag(label); layer-- > 0;) {
      const LabelId earlier = forest_.label(node, layer);
      if (alphabet_.rank(earlier) != kNone) keys.add(CommonKeys::key(place, earlier));
    }
  }

  /// Whether one of those keys makes a twin that is within the limits and that no stray spoils.
  /// `labels` are the pattern's, by place. `test_for(place, label)` returns a test `spoils(stray,
  /// record)`, which is not asked about the records in `skipped`.
  template <class TestFor>
  bool any_twin(std::span<const LabelId> labels, std::span<const CommonKeys::Key> keys,
                std::span<const RecordId> skipped, TestFor test_for) const {
    if (limits_.on_relabellings) {
      limits_.on_relabellings(keys);
      return false;
    }
    return std::ranges::any_of(keys, [&](CommonKeys::Key key) {
      const auto place = static_cast<std::uint32_t>(key >> 32);
      const auto label = static_cast<LabelId>(key);
      if (!limits_.may_relabel(labels, place, label)) return false;
      auto spoils = test_for(place, label);
      auto next = skipped.begin();
      for (const std::span<const Place> some : strays(label, labels[place])) {
        for (RecordId previous = kNone; const auto [node, record] : some) {
          if (record < std::exchange(previous, record)) next = skipped.begin();
          if (next != skipped.end() && *next < record)
            next = std::lower_bound(next, skipped.end(), record);
          if ((next == skipped.end() || *next != record) && spoils(node, record)) return false;
        }
      }
      return true;
    });
  }

 private:
  struct Place {
    NodeId node;
    RecordId record;
  };

  [[nodiscard]] std::array<std::span<const Place>, 2> strays(LabelId earlier, LabelId later) const;

  const Forest& forest_;
  const Alphabet& alphabet_;
  const PatternLimits& limits_;
  /// By later layer and earlier: the nodes in order of their earlier label, and then their later.
  std::vector<std::vector<std::vector<Place>>> places_;
};

}  // namespace sentei
