#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lib/corpus/ids.h"
#include "lib/similarity/hashing.h"

namespace sentei {

/// A multiset of hashes, whose distinct members are numbered in order of first appearance.
class Bag {
 public:
  struct Member {
    Hash hash;
    std::uint64_t count;
  };

  void clear() {
    // Keep room for as much as last time, but do not go on wiping a table that one large tree left.
    slots_.assign(std::bit_ceil(3 * members_.size() + 64), kNone);
    members_.clear();
    total_ = 0;
  }

  /// Returns the member's number.
  std::uint32_t add(Hash hash, std::uint64_t count = 1) {
    total_ += count;
    std::uint32_t& slot = slots_[probe(hash)];
    if (slot != kNone) {
      members_[slot].count += count;
      return slot;
    }
    const auto number = slot = static_cast<std::uint32_t>(members_.size());
    members_.push_back({hash, count});
    if (2 * members_.size() > slots_.size()) grow();
    return number;
  }

  /// `kNone` if absent.
  [[nodiscard]] std::uint32_t find(Hash hash) const { return slots_[probe(hash)]; }
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] std::uint64_t total() const { return total_; }

  void make_set() {
    for (Member& member : members_) member.count = 1;
    total_ = members_.size();
  }

  /// The sum of the smaller counts over the sum of the larger. Neither bag may be empty.
  [[nodiscard]] double jaccard(const Bag& other) const {
    std::uint64_t common = 0;
    for (const auto [hash, count] : other.members_) {
      if (const std::uint32_t own = find(hash); own != kNone)
        common += std::min(count, members_[own].count);
    }
    return jaccard(common, total_, other.total_);
  }
  static double jaccard(std::uint64_t common, std::uint64_t first, std::uint64_t second) {
    return static_cast<double>(common) / static_cast<double>(first + second - common);
  }

 private:
  [[nodiscard]] std::size_t probe(Hash hash) const {
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at] != kNone && members_[slots_[at]].hash != hash)
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  void grow() {
    slots_.assign(4 * slots_.size(), kNone);
    for (std::uint32_t i = 0; i < members_.size(); ++i) slots_[probe(members_[i].hash)] = i;
  }

  std::vector<Member> members_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, kNone);
  std::uint64_t total_ = 0;
};

}  // namespace sentei
