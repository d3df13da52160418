#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "lib/search/pattern.h"

namespace sentei {

/// Which patterns stand for the others. "Larger" means one more element anywhere, within the
/// limits. Under both, a pattern also gives way to a relabelled twin with the very same records.
enum class Condense : std::uint8_t {
  kAll,
  kClosed,   ///< No larger pattern has the very same records.
  kMaximal,  ///< No larger pattern is frequent.
};

/// The patterns that a space must be able to reach. The less it asks, the smaller the index.
struct PatternLimits {
  Count min_support = 1;
  std::size_t max_size = kAnySize;
  /// For sequences: the most events that may be skipped between neighbours.
  std::optional<Count> max_gap;
  Condense condense = Condense::kAll;
  /// Off, a space visits every pattern one by one. The results are the same.
  bool short_cuts = true;
  /// Gives a pattern the same path in all forests that number their labels alike, which they should
  /// do commonest first. A search must then have the threshold given here.
  bool fixed_paths = false;
  /// Whether the space must be able to say which nodes match, as `Evidence::may_gain` and a
  /// matcher do. That takes more memory.
  bool locates = false;
  /// By label, or empty: those that no pattern may hold.
  std::vector<bool> excluded;
  /// By label, or empty. A space may leave out a step past the first unless its label's mask has
  /// the `edge_bit` of its edge.
  std::vector<std::uint64_t> edge_masks;

  /// If the criteria want only some first labels, or require some labels, these are they. A pattern
  /// does not give way to a twin that those criteria would refuse.
  std::vector<LabelId> roots;
  std::vector<LabelId> required;
  /// For graphs: how many times over embeddings must outnumber vertices before they are no longer
  /// listed. The results are the same.
  std::size_t crowding = 32;
  /// One part of a corpus cannot tell whether a relabelled twin has further records. If this is
  /// set, it hears the keys that `LayerIndex` would have tested, just before a pattern is reported.
  std::function<void(std::span<const std::uint64_t>)> on_relabellings;

  [[nodiscard]] bool may_start(LabelId label) const {
    return roots.empty() || std::ranges::count(roots, label) > 0;
  }

  /// Whether a twin may have `label` in one place of a pattern with these labels.
  [[nodiscard]] bool may_relabel(std::span<const LabelId> labels, std::size_t place,
                                 LabelId label) const {
    return (place > 0 || may_start(label)) && (std::ranges::count(required, labels[place]) == 0 ||
                                               std::ranges::count(labels, labels[place]) > 1);
  }

  static std::uint64_t edge_bit(std::uint32_t edge) { return std::uint64_t{1} << edge % 64; }

  /// The least support of the extensions that a cursor lists, given what the search asks for.
  /// Maximality is judged by the threshold given here, however high the search raises its own.
  [[nodiscard]] Count support_to_list(Count asked) const {
    return std::max({condense == Condense::kMaximal ? 1 : asked, min_support, Count{1}});
  }

  /// The least support with which a larger pattern makes one of `support` redundant.
  [[nodiscard]] Count twin_support(Count support) const {
    return condense == Condense::kMaximal ? min_support : support;
  }

  /// Whether a branch may be cut because each pattern in it has a larger twin. Under a size limit
  /// that twin may be too large.
  [[nodiscard]] bool prunes_by_closure() const {
    return condense != Condense::kAll && short_cuts && max_size == kAnySize;
  }

  /// Whether a branch may be cut because each pattern in it has a relabelled twin.
  [[nodiscard]] bool prunes_by_layers() const { return condense != Condense::kAll && short_cuts; }
};

}  // namespace sentei
