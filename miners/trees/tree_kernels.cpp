#include "miners/trees/tree_kernels.h"

#include "lib/simd/kernel_parts.h"

namespace sentei {
namespace {

using Scan = TreeKernels::Scan;
constexpr std::uint32_t kNothing = ~std::uint32_t{0};

/// Fetches a later member's entry. Past the end of a set lies another set, or harmless slack.
template <class T>
HWY_INLINE void prefetch(const T* table, const Slot* member) {
  constexpr std::size_t kAhead = 24;
  __builtin_prefetch(table + member[kAhead]);
}

std::uint32_t count_children(Scan& scan, const Slot* set, std::size_t size) {
  OncePerRecord fresh;
  const SlotSummary* const slots = scan.slots;
  return count_bits(size, scan.min_support, scan.supports, [&](std::size_t i) {
    prefetch(slots, set + i);
    const SlotSummary& node = slots[set[i]];
    return fresh(node.child_codes, node.record);
  });
}

std::uint32_t count_siblings(Scan& scan, const Slot* set, std::size_t size, Slot* parents,
                             std::size_t& parent_count) {
  OncePerRecord fresh;
  const SlotSummary* const slots = scan.slots;
  Slot previous = kNothing;
  std::size_t count = 0;
  const std::uint32_t frequent = count_bits(size, scan.min_support, scan.supports, [&](auto i) {
    prefetch(slots, set + i);
    const SlotSummary node = slots[set[i]];
    parents[count] = node.parent;
    count += static_cast<std::size_t>(node.parent != previous);
    previous = node.parent;
    return fresh(node.right_codes, node.record);
  });
  parent_count = count;
  return frequent;
}

/// Appends runs of siblings eight at a time, which nearly always takes one step.
class RunCopier {
 public:
  HWY_INLINE RunCopier(const Scan& scan, const std::uint8_t* codes)
      : codes_(codes), offered_(scan.offered), offered_codes_(scan.offered_codes) {}

  /// A run that is not `live` is written too, but then overwritten.
  HWY_INLINE void copy(Slot first, bool live) {
    constexpr std::uint64_t kLastBits = 0x0101010101010101U * kLastSibling;
    const hn::CappedTag<Slot, 8> d;
    for (;; first += 8, count_ += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, codes_ + first, 8);
      std::memcpy(offered_codes_ + count_, &eight, 8);
      for (Slot i = 0; i < 8; i += hn::Lanes(d)) {
        hn::StoreU(hn::Add(hn::Iota(d, 0), hn::Set(d, first + i)), d, offered_ + count_ + i);
      }
      const std::uint64_t lasts = (eight & kLastBits) | static_cast<std::uint64_t>(!live);
      if (HWY_LIKELY(lasts != 0)) {
        count_ += (hwy::Num0BitsBelowLS1Bit_Nonzero64(lasts) + 1) / 8;
        return;
      }
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  const std::uint8_t* codes_;
  Slot* offered_;
  std::uint8_t* offered_codes_;
  std::size_t count_ = 0;
};

std::size_t gather_children(const Scan& scan, const std::uint8_t* codes, const Slot* set,
                            std::size_t size, std::uint32_t wanted) {
  RunCopier runs(scan, codes);
  const SlotSummary* const slots = scan.slots;
  const Slot* const first_children = scan.first_children;
  for (std::size_t i = 0; i < size; ++i) {
    prefetch(first_children, set + i);
    prefetch(codes, set + i);  // Children lie soon after their parent.
    prefetch(slots, set + i);
    const Slot slot = set[i];
    const Slot first = first_children[slot];
    __builtin_prefetch(slots + first);  // The new patterns will be counted next.
    runs.copy(first, (slots[slot].child_codes & wanted) != 0);
  }
  return runs.count();
}

std::size_t gather_siblings(const Scan& scan, const std::uint8_t* codes, const Slot* set,
                            std::size_t size, std::uint32_t wanted) {
  RunCopier runs(scan, codes);
  const SlotSummary* const slots = scan.slots;
  Slot previous = kNothing;
  for (std::size_t i = 0; i < size; ++i) {
    prefetch(codes, set + i);
    prefetch(slots, set + i);
    const Slot slot = set[i];
    const SlotSummary node = slots[slot];
    // The leftmost member under a parent has all the right siblings that the others have.
    runs.copy(slot + 1, (node.right_codes & wanted & all_if(node.parent != previous)) != 0);
    previous = node.parent;
  }
  return runs.count();
}

std::size_t select(const Scan& scan, std::size_t offered, std::uint32_t code, Slot* out) {
  const hn::CappedTag<Slot, 16> d;
  const hn::Rebind<std::uint8_t, decltype(d)> narrow;
  const Slot* const slots = scan.offered;
  const std::uint8_t* const codes = scan.offered_codes;
  std::size_t count = 0;
  for (std::size_t i = 0; i < offered; i += hn::Lanes(d)) {
    const auto found =
        hn::AndNot(hn::Set(d, kLastSibling), hn::PromoteTo(d, hn::LoadU(narrow, codes + i)));
    count += store_chosen(d, hn::LoadU(d, slots + i), hn::Eq(found, hn::Set(d, code)), offered - i,
                          out + count);
  }
  return count;
}

}  // namespace

template <>
const TreeKernels& TreeKernels::at<SimdLevel::SENTEI_SIMD_LEVEL>() {
  static constexpr TreeKernels kKernels{sentei::count_children, sentei::count_siblings,
                                        sentei::gather_children, sentei::gather_siblings,
                                        sentei::select};
  return kKernels;
}

}  // namespace sentei
