#include "miners/itemsets/itemset_kernels.h"

#include <hwy/highway.h>

namespace sentei {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;

HWY_INLINE const Word* column_of(const Extension& extension) {
  return static_cast<const Word*>(extension.handle.address);
}

/// Counts the rows in both columns, and stores them if there is an `out`. `kWords` is 0 for columns
/// of whole vectors; shorter ones are quicker word by word.
template <std::size_t kWords>
HWY_INLINE Count intersect(const Word* a, const Word* b, std::size_t words, Word* out) {
  if constexpr (kWords > 0) {
    std::size_t rows = 0;
    for (std::size_t i = 0; i < kWords; ++i) {
      const Word both = a[i] & b[i];
      if (out != nullptr) out[i] = both;
      rows += hwy::PopCount(both);
    }
    return static_cast<Count>(rows);
  } else {
    const hn::CappedTag<Word, 8> d;
    auto rows = hn::Zero(d);
    for (std::size_t i = 0; i < words; i += hn::Lanes(d)) {
      const auto both = hn::And(hn::LoadU(d, a + i), hn::LoadU(d, b + i));
      if (out != nullptr) hn::StoreU(both, d, out + i);
      rows = hn::Add(rows, hn::PopulationCount(both));
    }
    return static_cast<Count>(hn::GetLane(hn::SumOfLanes(d, rows)));
  }
}

/// Calls `loop.operator()<kWords>()`.
template <class Loop>
HWY_INLINE auto with_width(std::size_t words, Loop loop) {
  switch (words) {
    case 1: return loop.template operator()<1>();
    case 2: return loop.template operator()<2>();
    case 4: return loop.template operator()<4>();
    default: return loop.template operator()<0>();
  }
}

void join(ItemsetKernels::Join& job, const Extension* siblings, std::size_t count) {
  with_width(job.words, [&]<std::size_t kWords>() {
    ItemsetKernels::Join at = job;
    for (std::size_t i = 0; i < count; ++i) {
      const Step step = siblings[i].step;
      const Count support =
          intersect<kWords>(at.column, column_of(siblings[i]), at.words, at.columns);
      // Write both outcomes, and keep the right one without a branch.
      *at.frequent = {step, support, {.address = at.columns}};
      *at.perfect = step;
      const auto perfect =
          static_cast<std::size_t>(support == at.support) & (at.perfect != at.perfect_end);
      const std::size_t frequent = static_cast<std::size_t>(support >= at.min_support) - perfect;
      at.perfect += perfect;
      at.frequent += frequent;
      at.columns += frequent * at.words;
    }
    job = at;
  });
}

bool any_shares(const Word* column, std::size_t words, const Extension* siblings, std::size_t count,
                Count least) {
  return with_width(words, [&]<std::size_t kWords>() {
    for (std::size_t i = 0; i < count; ++i) {
      if (siblings[i].support < least) continue;
      if (intersect<kWords>(column, column_of(siblings[i]), words, nullptr) >= least) return true;
    }
    return false;
  });
}

bool all_share(Word* scratch, std::size_t words, const Extension* siblings, std::size_t count,
               Count least) {
  return with_width(words, [&]<std::size_t kWords>() {
    const Word* so_far = column_of(siblings[count - 1]);
    for (std::size_t i = count - 1; i-- > 0; so_far = scratch) {
      if (intersect<kWords>(so_far, column_of(siblings[i]), words, scratch) < least) return false;
    }
    return true;
  });
}

}  // namespace

template <>
const ItemsetKernels& ItemsetKernels::at<SimdLevel::SENTEI_SIMD_LEVEL>() {
  static constexpr ItemsetKernels kKernels{sentei::join, sentei::any_shares, sentei::all_share};
  return kKernels;
}

}  // namespace sentei
