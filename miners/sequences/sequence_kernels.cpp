#include "miners/sequences/sequence_kernels.h"

#include "lib/simd/kernel_parts.h"

namespace sentei {
namespace {

using std::uint32_t;
using Tag = hn::CappedTag<uint32_t, 16>;
using Finder = SequenceKernels::Finder;

uint32_t count(const uint32_t* masks, const uint32_t* records, const uint32_t* ends,
               std::size_t size, uint32_t min_support, uint32_t* copies, uint32_t* supports) {
  if (records == nullptr) {
    return count_bits(size, min_support, supports,
                      [&](std::size_t i) { return copies[i] = masks[ends[i]]; });
  }
  OncePerRecord fresh;
  return count_bits(size, min_support, supports, [&](std::size_t i) {
    const uint32_t end = ends[i];
    const uint32_t record = records[end];
    return fresh(copies[i] = masks[end], record);
  });
}

std::size_t select(const uint32_t* copies, const uint32_t* ends, std::size_t size, uint32_t bit,
                   uint32_t* out) {
  const Tag d;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const auto has_bit = hn::TestBit(hn::LoadU(d, copies + i), hn::Set(d, bit));
    kept += store_chosen(d, hn::LoadU(d, ends + i), has_bit, size - i, out + kept);
  }
  return kept;
}

HWY_INLINE hn::Mask<Tag> matches(Finder finder, uint32_t from) {
  const Tag d;
  return hn::Eq(hn::And(hn::LoadU(d, finder.values + from), hn::Set(d, finder.mask)),
                hn::Set(d, finder.wanted));
}

void advance(Finder finder, uint32_t* ends, std::size_t size) {
  const Tag d;
  const auto lanes = static_cast<uint32_t>(hn::Lanes(d));
  for (std::size_t i = 0; i < size; ++i) {
    // Two vectors a step cover most distances without a second turn.
    for (uint32_t from = ends[i] + 1;; from += 2 * lanes) {
      const std::uint64_t found =
          bits_of(d, matches(finder, from)) | bits_of(d, matches(finder, from + lanes)) << lanes;
      if (found == 0) continue;
      ends[i] = from + static_cast<uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(found));
      break;
    }
  }
}

std::size_t collect(Finder finder, const uint32_t* reaches, const uint32_t* ends, std::size_t size,
                    uint32_t* out) {
  const Tag d;
  std::size_t kept = 0;
  uint32_t searched = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const uint32_t reach = reaches[ends[i]];
    for (uint32_t from = HWY_MAX(ends[i] + 1, searched); from < reach; from += hn::Lanes(d)) {
      const auto events = hn::Add(hn::Iota(d, 0), hn::Set(d, from));
      kept += store_chosen(d, events, matches(finder, from), reach - from, out + kept);
    }
    searched = reach;
  }
  return kept;
}

}  // namespace

template <>
const SequenceKernels& SequenceKernels::at<SimdLevel::SENTEI_SIMD_LEVEL>() {
  static constexpr SequenceKernels kKernels{sentei::count, sentei::select, sentei::advance,
                                            sentei::collect};
  return kKernels;
}

}  // namespace sentei
